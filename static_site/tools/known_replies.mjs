// node known_replies.mjs SITE: starts the engine that was just built, and prints its known replies.

import { pathToFileURL } from "node:url";

const engine = (name) => import(pathToFileURL(`${process.argv[2]}/engine/${name}.js`));
const [{ download }, { start }] = await Promise.all([engine("download"), engine("start")]);
try {
  console.log((await start(await download())).pyimport("sapper._browser").known_replies());
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}

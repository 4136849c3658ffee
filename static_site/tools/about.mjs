// node about.mjs ENGINE: starts the engine that was just built, and prints its reply to `about`.

import { pathToFileURL } from "node:url";

const part = (name) => import(pathToFileURL(`${process.argv[2]}/${name}.js`));
const [{ download }, { start }] = await Promise.all([part("download"), part("start")]);
try {
  const python = (await start(await download())).pyimport("sapper._browser");
  const { status, body } = JSON.parse(python.serve("about", new Uint8Array(), true, () => true));
  if (status !== 200) throw new Error(body.message);
  console.log(JSON.stringify(body));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}

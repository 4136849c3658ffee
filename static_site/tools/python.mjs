// node python.mjs PYODIDE FOLDER SCRIPT: runs a script in bare Pyodide, with FOLDER as its own.

import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";

const [pyodideFolder, folder, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodideFolder}/pyodide.mjs`));
const pyodide = await loadPyodide({ env: { HOME: "/mounted", PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/mounted", folder);
pyodide.FS.chdir("/mounted");
try {
  pyodide.runPython(await readFile(script, "utf8"));
} catch (error) {
  console.error(error.message); // Left to itself, Node would print the whole of Pyodide's source.
  process.exitCode = 1;
}

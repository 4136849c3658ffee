// Starts Pyodide in the calling thread, on what `download` gave.

import { IN_NODE } from "./download.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import { LOCK_FILE } from "./archives.js";

const LIBRARY = "/lib/python";

/** Resolves to Pyodide, with Sapper ready to be imported. */
export async function start({ interpreter, libraries, sapper }) {
  if (!IN_NODE) await requireWebAssembly();
  const { forget, ...addresses } = await (IN_NODE ? asFiles : asBlobs)(interpreter);
  try {
    return await loadPyodide({
      ...addresses,
      createPyodideModule,
      lockFileContents: LOCK_FILE,
      env: { PYTHONPATH: LIBRARY },
      fsInit: (fs) => Promise.all([unpack(libraries, fs), unpack(sapper, fs)]),
    });
  } finally {
    await forget();
  }
}

/** Pyodide waits for ever if it cannot fetch or compile its WebAssembly, so both are tried first. */
async function requireWebAssembly() {
  const url = URL.createObjectURL(new Blob(["\0asm\x01\0\0\0"])); // The empty module.
  try {
    await WebAssembly.compile(await (await fetch(url)).arrayBuffer());
  } catch (cause) {
    const needs = "'wasm-unsafe-eval' for scripts and blob: for connections";
    throw new Error(`WebAssembly cannot run here. A content security policy must allow ${needs}`, { cause });
  } finally {
    URL.revokeObjectURL(url);
  }
}

// Pyodide takes its WebAssembly only by the address of a folder, and insists on a zip of the
// standard library. That is among our files, so it gets an empty one.

function asBlobs(interpreter) {
  const blobs = [new Blob([interpreter], { type: "application/wasm" }), new Blob([])];
  const urls = blobs.map((blob) => URL.createObjectURL(blob));
  return {
    indexURL: `${urls[0]}#/`, // The file's name will land in the fragment, where it does no harm.
    stdLibURL: urls[1],
    forget: () => urls.forEach((url) => URL.revokeObjectURL(url)),
  };
}

async function asFiles(interpreter) {
  const [fs, os] = await Promise.all([import("node:fs/promises"), import("node:os")]);
  const folder = await fs.mkdtemp(`${os.tmpdir()}/sapper-`);
  await fs.writeFile(`${folder}/pyodide.asm.wasm`, new Uint8Array(await interpreter.arrayBuffer()));
  await fs.writeFile(`${folder}/python_stdlib.zip`, "");
  return { indexURL: folder, forget: () => fs.rm(folder, { recursive: true }) };
}

/** static_site/archives.py has the format. */
async function unpack(archive, fs) {
  const bytes = new Uint8Array(await archive.arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const file = `${LIBRARY}/${path}`;
    fs.mkdirTree(file.slice(0, file.lastIndexOf("/")));
    fs.writeFile(file, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}

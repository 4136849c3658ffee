// Fetches the engine's archives, from a host or, under Node, from the disk.

import { ARCHIVES } from "./archives.js";

export const IN_NODE = import.meta.url.startsWith("file:") && Boolean(globalThis.process?.versions?.node);
let attempts = 0;

// Of a linked package, Vite's dev server gives out only the files that a module imports.
if (import.meta.hot) import.meta.glob("./*.bin", { query: "?url", eager: true });

/** Resolves to a Blob for each archive, unpacked. `onProgress` is told the bytes come and in all. */
export async function download(onProgress = () => {}) {
  const archives = Object.entries(ARCHIVES);
  const total = archives.reduce((sum, [, { bytes }]) => sum + bytes, 0);
  // After a failure, the cached copy may be the cause.
  const cache = attempts++ ? "reload" : "default";
  let come = 0;

  async function fetchOne([name, { url }]) {
    const counter = new TransformStream({
      transform(chunk, output) {
        onProgress((come += chunk.length), total);
        output.enqueue(chunk);
      },
    });
    const packed = await open(url, cache);
    // Gzip has a checksum, so a download that is cut short or damaged fails here.
    const unpacked = packed.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    // Unlike `blob()`, this needs no room on the disk.
    const bytes = await new Response(unpacked).arrayBuffer().catch((cause) => {
      throw new Error(`${url} was cut short, or is not the file that was built`, { cause });
    });
    return [name, new Blob([bytes])];
  }

  return Object.fromEntries(await Promise.all(archives.map(fetchOne)));
}

async function open(url, cache) {
  if (IN_NODE) return new Response(await (await import("node:fs/promises")).readFile(url)).body;
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`${url} gave the status ${response.status}`);
  return response.body;
}

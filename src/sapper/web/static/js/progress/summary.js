// @ts-check
// Asks the engine to sum up games.

import { call } from "../api.js";

/** So many records fit in one request. */
export const MOST_SUMMED = 5000;

/**
 * Resolves to the fields of `sapper.Summary`. It is refused if any record is not one.
 * @param {import("./keeping.js").Game[]} games
 */
export async function summaryOf(games) {
  const text = new Blob([JSON.stringify(games.map(({ record }) => record))]);
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const records = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return call("summary", { records });
}

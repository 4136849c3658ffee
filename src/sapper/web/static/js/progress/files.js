// @ts-check
// Progress as a file to keep, and the files that add to it: such exports, and replays.

import { call } from "../api.js";
import { save } from "../download.js";
import { VERSION, add, all } from "./keeping.js";
import { study } from "./studying.js";
import { MOST_SUMMED, summaryOf } from "./summary.js";

const FORMAT = "sapper-progress";
/** @type {("games" | "missed" | "answers")[]} */
const EXPORTED = ["games", "missed", "answers"];

/** @param {unknown} cell */
const isCell = (cell) => Array.isArray(cell) && cell.length === 2 && cell.every(Number.isInteger);

/** @type {Record<string, (item: any) => boolean>} */
const IS_WHOLE = {
  games: ({ record }) => typeof record?.spec === "string",
  missed: ({ pattern, position, near, played, level, due }) =>
    [pattern, position].every((text) => typeof text === "string") &&
    /^\d+x\d+.*\n./.test(position) &&
    [near, played ?? near].every(isCell) &&
    Number.isInteger(level) &&
    (due === null || Number.isFinite(due)),
  answers: ({ pattern, at, seconds, right }) =>
    typeof pattern === "string" && [at, seconds].every(Number.isFinite) && typeof right === "boolean",
};

export async function exportProgress() {
  const shelves = await Promise.all(EXPORTED.map(async (name) => [name, await all(name)]));
  save(`${FORMAT}.json`, JSON.stringify({ format: FORMAT, version: VERSION, ...Object.fromEntries(shelves) }));
}

/**
 * Adds to what is kept, and takes nothing away. A file with any fault adds nothing.
 * @param {string} text
 */
async function importProgress(text) {
  let held;
  try {
    held = JSON.parse(text);
  } catch (cause) {
    throw new Error("This export is damaged: it is not whole JSON.", { cause });
  }
  if (held.version !== VERSION) throw new Error(`This export has version ${held.version}, and this Sapper reads ${VERSION}.`);
  for (const name of EXPORTED) {
    const isWhole = (/** @type {any} */ item) => typeof item?.id === "string" && IS_WHOLE[name](item);
    if (!Array.isArray(held[name]) || !held[name].every(isWhole)) throw new Error(`This export is damaged, in its "${name}".`);
  }
  for (let at = 0; at < held.games.length; at += MOST_SUMMED) await summaryOf(held.games.slice(at, at + MOST_SUMMED));
  const [games] = await Promise.all(EXPORTED.map((name) => add(name, held[name])));
  return games;
}

/**
 * Takes in an export or a replay, and resolves to the number of games that were new.
 * @param {File} file
 */
export async function takeIn(file) {
  // Another program may have sorted the keys of an export.
  const text = await file.text();
  if (text.includes(`"${FORMAT}"`)) return importProgress(text);
  const { game } = await call("read", await file.arrayBuffer());
  if (!game) throw new Error("It is not a replay.");
  const isNew = await study({ game });
  if (isNew === null) throw new Error("It began from a position, so it is not a whole game.");
  return Number(isNew);
}

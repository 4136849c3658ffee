// @ts-check
// The boards that this browser has shown, by the marks that the engine gives them. The list outlives
// the saved games, so deleting a game does not make its board new.

import { settings } from "../store.js";

const MARKS_KEPT = 5000;
const SEVERAL = "";

/** @returns {Map<string, string>} Each mark, the oldest first, with the id of the game that has it. */
const owners = () => new Map(settings.get("seen") ?? []);

/**
 * @param {string[]} marks
 * @param {string} [id] The game that shows the board, if it is a game.
 */
export function noteSeen(marks, id = SEVERAL) {
  if (!marks.length) return;
  const all = owners();
  for (const mark of marks) all.set(mark, (all.get(mark) ?? id) === id ? id : SEVERAL);
  settings.set("seen", [...all].slice(-MARKS_KEPT));
}

/**
 * Those of a game's marks that something else has had too.
 * @param {{ id: string, marks: string[] }} record
 */
export function seenElsewhere({ id, marks }) {
  const all = owners();
  return marks.filter((mark) => (all.get(mark) ?? id) !== id);
}

// @ts-check
// The puzzles that this browser keeps. All tabs share them, and a puzzle is known by its position.

import { notify } from "../notices.js";
import { settings } from "../store.js";

/**
 * @typedef {[row: number, column: number]} Cell
 * @typedef {{ safe: Cell[], mines: Cell[], broken: Cell[], solved: boolean }} Marks
 * @typedef {{ position: string, label: string, rating: number, seed: number | null, daily?: string }} Made
 * @typedef {{ seconds: number, helped: boolean }} Result
 * @typedef {Made & Result & { moves: string[], marks: Marks, result?: Result }} Puzzle
 *   `marks` is the engine's last reply. `result` is that of the first time that it was solved.
 */

const KEPT = 30;

/** @type {Marks} */
export const NO_MARKS = { safe: [], mines: [], broken: [], solved: false };

/** @type {Puzzle[] | null} Stands in for the storage while that is full or off. */
let unsaved = null;

/** @returns {Puzzle[]} The latest first. */
export const puzzles = () => unsaved ?? settings.get("puzzles") ?? [];

/** @param {string} position */
export const kept = (position) => puzzles().find((puzzle) => puzzle.position === position);

/** @param {Puzzle} puzzle */
export function keep(puzzle) {
  const all = [puzzle, ...puzzles().filter(({ position }) => position !== puzzle.position)];
  // The latest daily is never dropped, or it could be solved again as if for the first time.
  const daily = all.map((each) => each.daily ?? "").sort().at(-1);
  const wanted = all.filter((each, at) => at < KEPT || each.daily === daily);
  const isSaved = settings.set("puzzles", wanted);
  if (!isSaved && !unsaved) notify("The browser's storage is full or off, so this puzzle is not being saved.");
  unsaved = isSaved ? null : wanted;
}

// @ts-check
// The board of Practise, on which a position waits for a safe cell, against the clock.

import { Board } from "../board/board.js";
import { listen } from "../board/gestures.js";
import { Grid } from "../board/grid.js";
import { $ } from "../dom.js";

/** @typedef {import("../progress/keeping.js").Cell} Cell */

const TICK_MS = 100;

export const board = new Board($("practise-board"), { mayTurn: true });

/** @type {((cell: Cell | null, seconds: number) => void) | null} */
let onAnswer = null;
let [elapsed, lastTick] = [0, 0];

/** The clock stands while the position is out of sight. */
function tick() {
  const now = performance.now();
  if (!onAnswer) return;
  if (!document.hidden && !$("practise").hidden) elapsed += (now - lastTick) / 1000;
  lastTick = now;
  $("practise-timer").textContent = `${elapsed.toFixed(1)} s`;
}

/** Takes no more answers. */
export function withdraw() {
  onAnswer = null;
  $("practise-timer").textContent = "";
}

/** @param {string} position */
export function showPosition(position) {
  withdraw();
  board.show(Grid.parse(position));
  for (const layer of ["proof", "answer"]) board.mark(layer);
  $("practise-board").dataset.cutOff = board.grid.cutOff.join(" ");
}

/**
 * @param {import("../progress/keeping.js").Question} question
 * @param {typeof onAnswer} answered It is called once, with null if the player gives up.
 */
export function pose({ position, played }, answered) {
  showPosition(position);
  board.mark("answer", { played: [played] });
  if (played) board.goTo(played, board.around(played));
  else board.showClues();
  [onAnswer, elapsed, lastTick] = [answered, 0, performance.now()];
}

/** @param {Cell | null} cell */
export function answer(cell) {
  if (!onAnswer || (cell && !"?F".includes(board.grid.at(cell)))) return;
  tick();
  const answered = onAnswer;
  onAnswer = null;
  answered(cell, elapsed);
}

/** A flag here is only the player's note. @param {Cell} cell */
function flag(cell) {
  const symbol = board.grid.at(cell);
  if (onAnswer && "?F".includes(symbol)) board.show(board.grid.painted([cell], symbol === "F" ? "?" : "F"));
}

listen(board, { primary: (/** @type {Cell} */ cell) => board.grid.at(cell) === "?" && answer(cell), flag, hold: flag });
setInterval(tick, TICK_MS);
document.addEventListener("visibilitychange", () => (lastTick = performance.now()));

// @ts-check
// What a review offers at a mistake: its reasons, and another try.

import { session } from "../game/session.js";
import { notify } from "../notices.js";
import { cellName } from "../words.js";

/**
 * @typedef {[row: number, column: number]} Cell
 * @typedef {{ safe_cell: Cell | null, steps: object[] }} PassedOver
 * @typedef {PassedOver & { after: number, cell: Cell, verdict: string, wrong_flags: Cell[], guessed_flags: Cell[] }} Move
 * @typedef {{ label: string, steps?: object[], cell?: Cell, folded?: boolean }} Question
 *   It has the `steps` that answer it, or else the `cell` that the engine is to explain.
 */

/**
 * @param {Move} move
 * @param {PassedOver} [pause] The pause before it.
 * @returns {Question[]}
 */
export function questionsAbout(move, pause) {
  const { cell, verdict, wrong_flags: flags, guessed_flags: guessed } = move;
  // No proof shows that a guessed flag is wrong, and the move's text says so.
  const disproven = flags.filter((flag) => !guessed.map(String).includes(String(flag)));
  /** @type {Question[]} */
  const questions = disproven.map((flag) => ({ label: `Why is the flag on ${cellName(flag)} wrong?`, cell: flag, folded: false }));
  if (verdict === "mine" && !flags.length) questions.push({ label: "Why is it a mine?", cell });
  const passed = [move, pause].find((each) => each?.steps.length);
  if (passed) questions.push({ label: `Why is ${cellName(passed.safe_cell)} safe?`, steps: passed.steps });
  return questions;
}

/**
 * Starts a game on the same mines, from just before a move. The game under review stays as it is.
 * @param {(route: string, body: object) => Promise<{ position: string }>} call
 * @param {Move} move
 */
export async function tryAgain(call, move) {
  const { game } = session.view;
  const { position } = await call("play", { game, until: move.after });
  const { spec, board, guessing } = game;
  const refusal = await session.start({ spec, board, position, guessing }, { origin: "position" });
  if (refusal) notify(refusal.message);
}

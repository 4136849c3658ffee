// @ts-check
// The words beside a puzzle: hints, the check for mistakes, and the result.

import { Latest } from "../api.js";
import { MARKED_SAFE } from "../board/grid.js";
import { walkthrough } from "../coach/walkthrough.js";
import { lineToShare } from "../daily/line.js";
import { $, enable, fill, paragraph, verdict } from "../dom.js";
import { ignoreSecondTap } from "../taps.js";
import { cellList, count, duration } from "../words.js";
import { board, change, play, table } from "./table.js";

/**
 * @typedef {import("./shelf.js").Cell} Cell
 * @typedef {{ safe: Cell[], mines: Cell[] }} Step
 * @typedef {{ wrong: Cell[], clues: Cell[], steps: Step[] }} Hint
 */

const RULES =
  "Each number counts the mines beside it, and nothing more opens. Mark all the mines, or all the safe cells. " +
  "Click or tap for safe; right click, long press or F for a mine. Press a number to mark the rest of its cells.";

const work = new Latest();
/** @type {Step[] | null} The proof of the hint on show. It stays while the player marks its cells. */
let proving = null;

/**
 * @param {string} label Of the main button.
 * @param {() => void} next
 * @param {Record<string, Cell[]>} marks
 * @param {(HTMLElement | false)[]} lines
 */
function say(label, next, marks, ...lines) {
  $("puzzle-hint-label").textContent = label;
  $("puzzle-hint").onclick = next;
  board.mark("hint", marks);
  if ($("puzzle-text").contains(document.activeElement)) $("puzzle-hint").focus();
  fill($("puzzle-text"), ...lines);
  $("puzzle-text").parentElement.scrollTop = 0;
  enable($("puzzle-close"), true);
}

function rest() {
  work.cancel();
  proving = null;
  board.mark("proof");
  board.viewport.relax(board.cursor);
  const { solved } = table.puzzle.marks;
  if (solved) say("New puzzle", () => $("puzzle-new").click(), {}, ...result());
  else say("Give me a hint", () => askHint(showWhere), {}, paragraph(RULES, "muted"));
  enable($("puzzle-close"), false);
  enable($("puzzle-check"), !solved);
}

/** A line to share tells of the first time that the puzzle was solved. */
function result() {
  const { seconds, daily, result: first } = table.puzzle;
  const line = daily && lineToShare("puzzle", daily, `solved in ${duration(first.seconds)}${first.helped ? ", with help" : ""}`);
  return [verdict("good", `Solved in ${duration(seconds)}`), line];
}

/**
 * @param {string} route
 * @param {(reply: Hint) => void} show
 */
function ask(route, show) {
  const { position, moves } = table.puzzle;
  rest();
  say("Thinking…", () => {}, {});
  /** @param {(route: string, body: object) => Promise<Hint>} call */
  async function job(call) {
    const reply = await call(route, { position, moves, near: board.cursor });
    change({ helped: true });
    show(reply);
  }
  work.run(job, (/** @type {Error} */ { message }) => say("Close", rest, {}, paragraph(message, "problem")));
}

/** @param {(hint: Hint) => void} show */
const askHint = (show) => ask("puzzle-hint", show);

/** @param {Hint} reply */
function showMistakes({ wrong }) {
  if (!wrong.length) return say("Give me a hint", () => askHint(showWhere), {}, verdict("good", "No mistakes so far"));
  const heading = verdict("bad", `${count(wrong.length, "mark is", "marks are")} wrong`);
  say("Why?", () => askHint(showProof), { wrong }, heading, paragraph(`Look at ${cellList(wrong)}.`));
  board.viewport.reveal(wrong);
}

/** @param {Hint} hint */
function showWhere(hint) {
  if (hint.wrong.length) return showMistakes(hint);
  const { clues } = hint;
  const area = clues.flatMap((clue) => board.around(clue)).filter((cell) => board.grid.at(cell) === "?");
  const words = clues.length ? `Look at the lit ${clues.length === 1 ? "number" : "numbers"}, at ${cellList(clues)}.` : "Count the mines.";
  proving = hint.steps;
  say("Show the proof", () => showProof(hint), { clue: clues, area }, verdict("good", "No mistakes so far"), paragraph(words));
  board.viewport.reveal(clues);
}

/** @param {Hint} hint */
function showProof({ steps }) {
  proving = steps;
  say("Mark these cells", () => play(...movesLeft()), {}, walkthrough(board, steps, { folded: false }));
  ignoreSecondTap($("puzzle-hint"));
}

/** The moves that would mark all that the hint proves. */
function movesLeft() {
  return proving.flatMap(({ safe, mines }) => [
    ...safe.filter((cell) => board.grid.at(cell) !== MARKED_SAFE).map((cell) => `o${cell}`),
    ...mines.filter((cell) => board.grid.at(cell) !== "F").map((cell) => `f${cell}`),
  ]);
}

let movesMade = 0;
table.addEventListener("open", () => {
  movesMade = table.puzzle.moves.length;
  rest();
});
table.addEventListener("move", () => {
  // A proof may rest on a mark that Undo has taken off.
  if (!proving || table.puzzle.moves.length < movesMade) rest();
});
table.addEventListener("show", () => {
  movesMade = table.puzzle.moves.length;
  if (table.puzzle.marks.solved || (proving && !movesLeft().length)) rest();
});
$("puzzle-check").onclick = () => ask("puzzle-check", showMistakes);
$("puzzle-close").onclick = rest;

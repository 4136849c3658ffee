// @ts-check
// The puzzle on the screen: its board, its clock and its moves. The engine says what a move does.

import { Latest } from "../api.js";
import { Board } from "../board/board.js";
import { listen } from "../board/gestures.js";
import { Grid, MARKED_SAFE } from "../board/grid.js";
import { $, enable, isPressed, setText } from "../dom.js";
import { notify } from "../notices.js";
import { tab } from "../store.js";
import { duration } from "../words.js";
import { NO_MARKS, keep, kept } from "./shelf.js";

/**
 * @typedef {import("./shelf.js").Cell} Cell
 * @typedef {import("./shelf.js").Puzzle} Puzzle
 */

const TICK_MS = 200;

export const board = new Board($("puzzle-board"), { mayTurn: true });

/** Fires "open" at another puzzle, "move" when one is made, and "show" when the marks are drawn. */
export const table = Object.assign(new EventTarget(), { puzzle: /** @type {Puzzle | null} */ (null) });

const confirmation = /** @type {HTMLDialogElement} */ ($("confirm-clear"));
const marking = new Latest();
/** The clock as it was last saved. */
let savedSeconds = 0;
let lastTick = 0;

/** @param {string} type */
const fire = (type) => table.dispatchEvent(new Event(type));

/** Shows a puzzle as it was left, if it has been played before. @param {import("./shelf.js").Made} made */
export function openPuzzle(made) {
  saveClock();
  table.puzzle = { ...made, moves: [], marks: NO_MARKS, seconds: 0, helped: false, ...kept(made.position) };
  savedSeconds = table.puzzle.seconds;
  tab.set("puzzle", made.position);
  change(made.daily ? { daily: made.daily } : {});
  show();
  fire("open");
  send();
}

/** Saves some changes, on top of whatever another tab has saved. @param {Partial<Puzzle>} changes */
export function change(changes) {
  const latest = kept(table.puzzle.position) ?? table.puzzle;
  const seconds = latest.seconds + table.puzzle.seconds - savedSeconds;
  table.puzzle = { ...latest, seconds, ...changes };
  savedSeconds = table.puzzle.seconds;
  keep(table.puzzle);
}

function saveClock() {
  if (table.puzzle && table.puzzle.seconds !== savedSeconds) change({});
}

/** @param {string[]} moves */
function setMoves(moves) {
  change({ moves });
  fire("move");
  send();
}

/** @param {string[]} moves */
export function play(...moves) {
  if (table.puzzle && !table.puzzle.marks.solved) setMoves([...table.puzzle.moves, ...moves]);
}

/** Each request has all the moves, so only the newest needs its reply. */
function send() {
  const { position, moves: sent } = table.puzzle;
  /** @param {(route: string, body: object) => Promise<import("./shelf.js").Marks & { moves: string[] }>} call */
  async function job(call) {
    const { moves, ...marks } = await call("puzzle-play", { position, moves: sent });
    const { seconds, helped, result } = table.puzzle;
    change({ moves, marks, result: result ?? (marks.solved ? { seconds, helped } : undefined) });
    show();
    $("puzzle").setAttribute("aria-busy", "false");
  }
  $("puzzle").setAttribute("aria-busy", "true");
  marking.run(job, (/** @type {Error} */ { message }) => notify(message));
}

function show() {
  const { position, moves, marks } = table.puzzle;
  const bare = Grid.parse(position);
  board.show(bare.painted(marks.safe, MARKED_SAFE).painted(marks.mines, "F"));
  board.mark("puzzle", { zero: bare.cellsWith("0"), clash: marks.broken });
  $("puzzle-table").dataset.status = marks.solved ? "won" : "playing";
  enable($("puzzle-undo"), moves.length > 0 && !marks.solved);
  enable($("puzzle-clear"), moves.length > 0);
  tick();
  fire("show");
}

/** The clock runs from the moment that the numbers are in sight, since thinking needs no move. */
function tick() {
  const now = performance.now();
  const { puzzle } = table;
  const isRunning = puzzle && !puzzle.marks.solved && !document.hidden && !$("puzzle").hidden;
  if (isRunning) puzzle.seconds += (now - lastTick) / 1000;
  lastTick = now;
  setText($("puzzle-timer"), duration(puzzle?.seconds ?? 0));
}

/** @param {boolean} isOn */
function setFlagMode(isOn) {
  $("puzzle-flag").setAttribute("aria-pressed", String(isOn));
  tab.set("puzzle-flag", isOn);
}

listen(board, {
  primary: (/** @type {Cell} */ cell) => play(`${isPressed($("puzzle-flag")) ? "f" : "o"}${cell}`),
  hold: (/** @type {Cell} */ cell) => play(`${isPressed($("puzzle-flag")) ? "o" : "f"}${cell}`),
  flag: (/** @type {Cell} */ cell) => play(`f${cell}`),
  chord: (/** @type {Cell} */ cell) => play(`c${cell}`),
});
setFlagMode(Boolean(tab.get("puzzle-flag")));
$("puzzle-flag").onclick = () => setFlagMode(!isPressed($("puzzle-flag")));
$("puzzle-undo").onclick = () => setMoves(table.puzzle.moves.slice(0, -1));
$("puzzle-clear").onclick = () => confirmation.showModal();
$("puzzle-clear-now").onclick = () => {
  confirmation.close();
  if (table.puzzle.marks.solved) change({ seconds: 0, marks: NO_MARKS });
  setMoves([]);
};

setInterval(tick, TICK_MS);
addEventListener("pagehide", saveClock);
document.addEventListener("visibilitychange", () => {
  lastTick = performance.now();
  if (document.hidden) saveClock();
});
addEventListener("storage", ({ key }) => {
  const latest = key === "sapper.puzzles" && table.puzzle && kept(table.puzzle.position);
  if (!latest || JSON.stringify([latest.moves, latest.marks]) === JSON.stringify([table.puzzle.moves, table.puzzle.marks])) return;
  marking.cancel();
  [table.puzzle, savedSeconds] = [latest, latest.seconds];
  show();
  fire("open");
});

// The table: the board of the game, its counters and its buttons.

import { Board } from "../board/board.js";
import { listen } from "../board/gestures.js";
import { Grid } from "../board/grid.js";
import { $, enable, isPressed } from "../dom.js";
import { notify } from "../notices.js";
import { tab } from "../store.js";
import { ignoreSecondTap } from "../taps.js";
import { tick } from "./clock.js";
import { session } from "./session.js";

/** A quick player gives up many games early, and needs no word about those. */
const SECONDS_WORTH_A_NOTICE = 30;

/** The game under way that a new one has replaced. Until the new one begins, Undo goes back to it. */
let replaced = null;

export const board = new Board($("play-board"), { mayTurn: true });

/** Fires "show" when the board takes a new position. The reply that it shows is `table.view`. */
export const table = Object.assign(new EventTarget(), { view: null });

/** Shows a reply of the engine: the game as it stands or, in a review, as it stood. */
export function show(view, options) {
  const grid = Grid.parse(view.position);
  const won = view.status === "won";
  // A won board is shown with a flag on every mine.
  if (won) grid.symbols = grid.symbols.replaceAll("?", "F");
  board.show(grid, options);
  board.mark("game", { start: [view.start], ...(view.status === "lost" && wreckage(view)) });
  $("mines-left").textContent = won ? 0 : view.mines_left;
  $("table").dataset.status = view.status;
  $("face").setAttribute("href", `#i-${view.status}`);
  table.view = view;
  table.dispatchEvent(new Event("show"));
}

function wreckage({ mines, exploded, wrong_flags }) {
  return { bomb: mines, exploded: [exploded], wrong: wrong_flags };
}

const cellOf = (move) => move.match(/\d+/g).slice(0, 2).map(Number);

/** A flag is drawn at once, or a player who saw none would click again and take it off. */
function showWaitingFlags(pending) {
  const { position, status, mines_left } = session.view;
  if (status !== "playing" || table.view?.position !== position) return;
  const answered = Grid.parse(position);
  const moves = [];
  for (const move of pending) {
    if (move === "undo") moves.pop();
    else moves.push(move);
  }
  let [grid, left] = [answered, mines_left];
  for (const cell of moves.filter((move) => /^f/i.test(move)).map(cellOf)) {
    if (grid.isOpen(cell)) continue;
    const hadFlag = grid.at(cell) === "F";
    grid = grid.painted([cell], hadFlag ? "?" : "F");
    left += hadFlag ? 1 : -1;
  }
  if (grid.symbols !== board.grid.symbols) board.show(grid);
  $("mines-left").textContent = left;
}

/** Cells that were clicked stay pressed until the engine has answered. */
function showWaiting() {
  const { game, pending = [] } = session.record ?? {};
  const clicks = pending.filter((move) => /^o/i.test(move));
  board.mark("waiting", { pressed: clicks.map(cellOf) });
  showWaitingFlags(pending);
  enable($("undo"), pending.length > 0 || session.view.undoable || canGoBack());
  enable($("retry"), game?.board);
  $("table").setAttribute("aria-busy", session.busy);
}

/** The code of a game's board before any mine moved. */
export const dealtBoard = (game) => game.first_board ?? game.board;

/** Whether the user may move. A quick click may follow an undo that is not answered yet. */
export function canMove() {
  const { view, record, busy } = session;
  return !view.blind && !record.game.recording && (view.status === "playing" || busy);
}

function move(letter, cell) {
  if (canMove()) session.play(`${letter}${cell}@${tick().toFixed(3)}`);
}

/** Makes a move of the engine's, which takes no notice of flags. */
export function openEvenIfFlagged(cell) {
  if (board.grid.at(cell) === "F") move("f", cell);
  move("o", cell);
}

listen(board, {
  // The board on the screen may lag, so the engine decides whether a click is on a number.
  primary: (cell) => move(isPressed($("flag-mode")) ? "F" : "O", cell),
  flag: (cell) => move("f", cell),
  hold: (cell) => move(isPressed($("flag-mode")) ? "O" : "F", cell),
  chord: (cell) => move("c", cell),
});

session.on("change", ({ detail }) => {
  show(session.view, { ripple: detail.sameGame });
  showWaitingFlags(session.record.pending);
  if (detail.sameGame) return;
  if (session.view.start) board.goTo(session.view.start);
  else board.showClues();
});
session.on("busy", showWaiting);
session.on("move", showWaiting);

function setFlagMode(isOn) {
  $("flag-mode").setAttribute("aria-pressed", isOn);
  tab.set("flag-mode", isOn);
}

function isUnderWay() {
  const { view, record } = session;
  return view.status === "playing" && Boolean(view.undoable || view.standIn || record.pending.length);
}

function canGoBack() {
  const { record, view } = session;
  return Boolean(replaced && record && replaced !== record && !record.game.board && !record.pending.length && !view.undoable);
}

function undo() {
  if (!canGoBack()) return session.play("undo");
  ignoreSecondTap($("undo"));
  session.resume(replaced);
}

session.on("leave", () => {
  if (session.record?.game.board) replaced = isUnderWay() && !session.record.game.recording ? session.record : null;
});
session.on("change", ({ detail }) => {
  if (detail.sameGame || !canGoBack() || replaced.seconds < SECONDS_WORTH_A_NOTICE) return;
  notify("Undo brings back the game that you left. It also stays in Games.");
});

function retry() {
  const { game, origin, seed } = session.record;
  const again = { ...game, board: dealtBoard(game), first_board: null, moves: "", recording: null, undone: false };
  // Sapper 0.2.0 did not keep where mines lay before they moved, so its board is no longer the one dealt.
  const isAsDealt = !game.recording && (game.first_board || (game.guessing ?? "luck") === "luck");
  session.start(again, { origin: game.position ? "position" : isAsDealt ? origin : "given", seed });
}

setFlagMode(Boolean(tab.get("flag-mode")));
$("flag-mode").onclick = () => setFlagMode(!isPressed($("flag-mode")));
$("undo").onclick = undo;
$("retry").onclick = () => (isUnderWay() ? $("confirm-retry").showModal() : retry());
$("retry-now").onclick = () => {
  $("confirm-retry").close();
  retry();
};

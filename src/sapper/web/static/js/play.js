// The table: the board of the game, its counters and its buttons.

import { Board } from "./board.js";
import { tick } from "./clock.js";
import { $ } from "./dom.js";
import { listen } from "./gestures.js";
import { Grid } from "./grid.js";
import { session } from "./session.js";
import { cellName, count, duration } from "./words.js";

export const board = new Board($("play-board"));

/** Fires "show" when the board takes a new position, which is then `board.grid`. */
export const table = new EventTarget();

/** Shows a reply of the server: the game as it stands or, in a review, as it stood. */
export function show(view, options) {
  const grid = Grid.parse(view.position);
  const won = view.status === "won";
  // A won board is shown with a flag on every mine.
  if (won) grid.symbols = grid.symbols.replaceAll("?", "F");
  board.show(grid, options);
  board.mark("game", { start: [view.start], ...(view.status === "lost" && wreckage(view)) });
  $("mines-left").textContent = won ? 0 : view.mines_left;
  table.dispatchEvent(new CustomEvent("show", { detail: view }));
}

function wreckage({ mines, exploded, wrong_flags }) {
  return { bomb: mines, exploded: [exploded], wrong: wrong_flags };
}

function showStatus({ game, status, exploded }) {
  $("table").dataset.status = status;
  $("face").setAttribute("href", `#i-${status}`);
  $("retry").disabled = !game.board;
  $("result").hidden = status === "playing";
  if (status === "playing") return;
  const { seconds } = session.record;
  const time = seconds < 60 ? `${seconds.toFixed(1)} seconds` : duration(seconds);
  const won = status === "won";
  $("result-title").className = `verdict ${won ? "good" : "bad"}`;
  $("result-title").textContent = won ? "Cleared!" : `A mine at ${cellName(exploded)}`;
  $("result-text").textContent = won
    ? `${count(board.grid.mines, "mine")} in ${time}.`
    : "Did you have to guess? The review will tell.";
}

function showWaiting() {
  const dealt = session.record?.game.board;
  const waiting = session.busy && session.record.pending.length > 0;
  $("undo").disabled = !waiting && !session.record?.game.moves;
  $("table").setAttribute("aria-busy", session.busy);
  $("table-note").textContent = dealt ? "" : waiting ? "Dealing…" : "The first click is safe.";
}

function move(letter, cell) {
  if (session.view.status === "playing" || session.busy) session.play(letter + cell.join(","));
}

/** Makes a move of the engine's, which takes no notice of flags. */
export function openEvenIfFlagged(cell) {
  const letters = board.grid.at(cell) === "F" ? ["f", "o"] : ["o"];
  session.play(...letters.map((letter) => letter + cell.join(",")));
}

const flagMode = () => $("flag-mode").getAttribute("aria-pressed") === "true";

listen(board, {
  primary: (cell) => move(board.grid.isOpen(cell) ? "c" : flagMode() ? "f" : "o", cell),
  flag: (cell) => move("f", cell),
  chord: (cell) => move("c", cell),
});

session.on("change", ({ detail }) => {
  tick();
  show(session.view, { ripple: detail.sameGame });
  showStatus(session.view);
  if (!detail.sameGame && session.view.start) board.goTo(session.view.start);
});
session.on("busy", showWaiting);

$("flag-mode").onclick = () => $("flag-mode").setAttribute("aria-pressed", !flagMode());
$("undo").onclick = () => session.play("undo");
$("retry").onclick = () => session.start(session.record.game);

// What the engine says of the position in Analyse, and the ways between it and a game.

import { Latest } from "../api.js";
import { Grid } from "../board/grid.js";
import { Proof } from "../coach/proof.js";
import { $, enable, fill, paragraph } from "../dom.js";
import { noteAnalysed } from "../game/analysed.js";
import { savedGames } from "../game/archive.js";
import { session } from "../game/session.js";
import { table } from "../game/table.js";
import { modes, showMode } from "../modes.js";
import { dismiss, notify } from "../notices.js";
import { settings } from "../store.js";
import { clearAnswer, groundsOf, hideAnswer, showAnswer } from "./answer.js";
import { board, brush, editor, showSubject } from "./editor.js";
import { showCheck } from "./picture.js";
import "./sides.js";
import { edits, isChecking, replace, subject } from "./subject.js";

const explaining = new Latest();
let proof = null;
let checking = false;

/** The board scrolls by itself only for a new position, never while it is being painted. */
function refresh(isNew) {
  $("play-from-here").textContent = subject.board && !subject.isBegun ? "Play this board" : "Play from here";
  closeExplanation();
  // Reading every saved game would slow each stroke of the brush.
  noteAnalysed(subject.position, isNew ? savedGames() : [session.record ?? {}]);
  // During the check, the board stays with the cell that is asked about.
  const wasChecking = checking;
  checking = isChecking();
  const scrolls = (isNew || wasChecking) && !checking;
  if (scrolls) board.showClues();
  if (scrolls || checking) $("why").parentElement.scrollTop = 0;
  showAnswer(scrolls);
}

function setExplaining(isOn) {
  if (!isOn && $("why-actions").contains(document.activeElement)) board.element.focus();
  $("analyse").dataset.explaining = isOn;
  $("why").parentElement.scrollTop = 0;
  hideAnswer(isOn);
}

function showSteps() {
  enable($("why-back"), proof && !proof.atStart);
  enable($("why-next"), proof && !proof.atEnd);
}

function closeExplanation() {
  explaining.cancel();
  proof = null;
  setExplaining(false);
  board.mark("proof");
  fill($("why"), !brush && paragraph("Click a covered cell to ask why.", "muted"));
}

function explain(cell) {
  if (board.grid.isOpen(cell)) return closeExplanation();
  const { question, condition } = groundsOf(cell);
  const say = (words) => {
    fill($("why"), condition && paragraph(condition, "condition"), words);
    setExplaining(true);
    showSteps();
  };
  explaining.run(
    async (call) => {
      const { steps } = await call("explain", { ...question, cell });
      proof = new Proof(board, steps, showSteps, { isAssumed: Boolean(condition) });
      say(proof.element);
    },
    ({ message }) => {
      proof = null;
      board.mark("proof", { area: [cell] });
      say(paragraph(message));
      hideAnswer(false);
    },
  );
}

/** Starts a game that was not dealt here. If the engine refuses it, Analyse says why. */
export async function playGiven(game, facts) {
  const from = $("play").hidden ? "analyse" : "play";
  showMode("play");
  const refusal = await session.start(game, facts);
  if (!refusal) return;
  showMode(from);
  notify(refusal.message);
}

export const specOf = (position) => Grid.parse(position).spec;

function playFromHere() {
  const { position, board: code, trust } = subject;
  const spec = specOf(position);
  const guessing = subject.guessing ?? settings.get("setup")?.guessing;
  if (code && subject.isBegun) return playGiven({ spec, board: code, position, guessing }, { origin: "position" });
  if (code) return playGiven({ spec, board: code, guessing }, { origin: "given", helped: "analysis" });
  if (board.grid.cutOff.length) return notify("A game needs the whole board. Tap each side that is its edge.");
  if (board.grid.mines === null) {
    $("shape-mines").focus();
    return notify("Give the number of mines first, so that they can be laid.");
  }
  const game = { spec, position, trust_flags: Boolean(trust), guessing };
  playGiven(game, { origin: "position" });
}

edits.addEventListener("change", ({ detail }) => {
  dismiss(); // Any notice was about the position as it stood.
  refresh(detail.replaced);
});
editor.addEventListener("ask", ({ detail }) => isChecking() || explain(detail));
editor.addEventListener("brush", closeExplanation);
modes.addEventListener("analyse", () => {
  const isNew = !board.grid;
  showSubject();
  if (isNew) showCheck();
  refresh(isNew);
});
modes.addEventListener("play", () => {
  clearAnswer();
  closeExplanation();
});

$("why-back").onclick = () => proof.step(-1);
$("why-next").onclick = () => proof.step(1);
$("why-close").onclick = () => {
  closeExplanation();
  board.viewport.relax(board.cursor);
};
$("play-from-here").onclick = playFromHere;
$("from-game").onclick = () => {
  if (table.view.game.board) session.help("analysis");
  replace(table.view.position);
};

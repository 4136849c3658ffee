// What the engine says of the position in Analyse, and the ways between it and a game.

import { Latest } from "../api.js";
import { Findings } from "../coach/findings.js";
import { Proof } from "../coach/proof.js";
import { $, enable, fill, paragraph } from "../dom.js";
import { session } from "../game/session.js";
import { table } from "../game/table.js";
import { modes, showMode } from "../modes.js";
import { notify } from "../notices.js";
import { settings } from "../store.js";
import { board, brush, editor, showSubject } from "./editor.js";
import { isChecking, resumeCheck } from "./picture.js";
import { edits, replace, subject } from "./subject.js";

const findings = new Findings(board, $("findings"));
const explaining = new Latest();
let proof = null;

const question = () => ({ position: subject.position, trust_flags: Boolean(subject.trust) });

/** The board scrolls by itself only for a new position, never while it is being painted. */
function refresh(isNew) {
  $("play-from-here").textContent = subject.board ? "Play this board" : "Play from here";
  closeExplanation();
  // No cell is called safe on the strength of one that may be misread.
  if (isChecking()) return findings.clear();
  if (isNew) board.showClues();
  findings.show(question(), { scroll: isNew, isNew });
}

function setExplaining(isOn) {
  if (!isOn && $("why-actions").contains(document.activeElement)) board.element.focus();
  $("analyse").dataset.explaining = isOn;
  $("why").parentElement.scrollTop = 0;
  findings.hide(isOn);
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
  const say = (words) => {
    fill($("why"), words);
    setExplaining(true);
    showSteps();
  };
  explaining.run(
    async (call) => {
      const { steps } = await call("explain", { ...question(), cell });
      proof = new Proof(board, steps, showSteps);
      say(proof.element);
    },
    ({ message }) => {
      proof = null;
      board.mark("proof", { area: [cell] });
      say(paragraph(message));
      findings.hide(false);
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

export const specOf = (position) => position.split("\n")[0];

function playFromHere() {
  const { position, board: code, trust } = subject;
  const spec = specOf(position);
  const guessing = subject.guessing ?? settings.get("setup")?.guessing;
  if (code) return playGiven({ spec, board: code, guessing }, { origin: "given", helped: "analysis" });
  if (board.grid.mines === null) {
    $("shape-mines").focus();
    return notify("Give the number of mines first, so that they can be laid.");
  }
  const game = { spec, position, trust_flags: Boolean(trust), guessing };
  playGiven(game, { origin: "position", helped: "position" });
}

edits.addEventListener("change", ({ detail }) => refresh(detail.replaced));
editor.addEventListener("ask", ({ detail }) => isChecking() || explain(detail));
editor.addEventListener("checked", () => refresh(true));
editor.addEventListener("brush", closeExplanation);
modes.addEventListener("analyse", () => {
  const isNew = !board.grid;
  showSubject();
  if (isNew) resumeCheck();
  refresh(isNew);
});
modes.addEventListener("play", () => {
  findings.clear();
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

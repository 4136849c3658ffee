// Hints, each giving away a little more: whether a safe move exists, where, and then why.

import { Latest } from "../api.js";
import { NUMBERS } from "../board/grid.js";
import { $, badge, button, element, enable, fill, paragraph, verdict } from "../dom.js";
import { session } from "../game/session.js";
import { board, canMove, openEvenIfFlagged } from "../game/table.js";
import { ignoreSecondTap } from "../taps.js";
import { cellList, cellName } from "../words.js";
import { adviceLines, wrongFlagsLine } from "./findings.js";
import { fairLine, hideOdds } from "./odds.js";
import { Proof } from "./proof.js";
import { dropUnseenRanking } from "./ranking.js";

const work = new Latest();
/**
 * What is on show: the `label` of the main button and what it does `next`. It may have `back`, and
 * `follow(before)`, which returns whether the stage outlives a move.
 */
let stage = {};
/** The grid that the stage was last brought up to date with. */
let seen = null;

function offer(next) {
  stage = next;
  seen = board.grid;
  $("hint-label").textContent = stage.label;
  enable($("hint-back"), stage.back);
}

/** Shows words, and marks on the board. With none, the probabilities come back. */
function say(marks, ...lines) {
  board.mark("hint", marks ?? {});
  board.mark("proof");
  if ($("hint-text").contains(document.activeElement)) $("hint").focus();
  fill($("hint-text"), ...lines);
  dropUnseenRanking();
  $("hints").dataset.active = Boolean(marks);
  $("hints").parentElement.scrollTop = 0;
  enable($("hint-close"), marks);
  hideOdds(Boolean(marks));
}

export function resetHints() {
  work.cancel();
  board.viewport.relax(board.cursor);
  if (!session.view) return;
  if (session.view.statistics) {
    say(null);
    return offer({ label: "Review the game", next: () => $("review-tab").click() });
  }
  const note = "Each press tells a little more: whether a safe move exists, where to look, and why.";
  say(null, paragraph(note, "muted resting"));
  offer({ label: "Give me a hint", next: () => ask(firstHint) });
}

async function ask(job) {
  await session.settled();
  if (!canMove()) return;
  offer({ label: "Thinking…" });
  await work.run(job, (refusal) => {
    resetHints();
    say({}, paragraph(refusal.message, "problem"));
  });
}

async function firstHint(call) {
  const { game, position } = session.view;
  if (!game.board) {
    const { cell } = await call("advise", { position, generator: game.generator });
    const lines = [verdict("good", "The first click is safe"), paragraph("The mines are laid after it.")];
    say({ best: [cell] }, ...lines);
    return offerMove(cell);
  }
  const hint = await call("hint", { position });
  session.help("hint");
  showWhether(hint);
}

function showWhether(hint) {
  const { cell, steps, wrong_flags: wrong, overflagged } = hint;
  const heading = cell ? verdict("good", "A safe move exists") : verdict("chance", "You must guess");
  const flags = wrongFlagsLine(wrong);
  flags?.append(" ", button("Why?", () => ask((call) => explainFlag(call, hint)), "link"));
  say({ wrong, clash: overflagged }, heading, flags, overflaggedLine(overflagged), !cell && fairLine());
  board.viewport.reveal([...wrong, ...overflagged]);
  if (!cell) offer({ label: "Show the best guess", next: () => ask((call) => showGuess(call, hint)) });
  else if (steps.length) offer({ label: "Where do I look?", next: () => showWhere(hint) });
  else offer({ label: "Show the safe cell", next: () => showUnproven(hint) });
}

function overflaggedLine(clues) {
  if (!clues.length) return null;
  const words = ` around the ${clues.length === 1 ? "number" : "numbers"} at ${cellList(clues)}.`;
  return element("p", {}, badge("bad", "Too many flags"), words);
}

const onlyFlagsChanged = (before) =>
  before.symbols.replaceAll("F", "?") === board.grid.symbols.replaceAll("F", "?");

function showWhere(hint) {
  const { clues, steps } = hint;
  const lit = clues.length === 1 ? "number" : "numbers";
  const near = clues.length ? `Look at the lit ${lit}, at ${cellList(clues)}.` : "";
  const total = steps.some((step) => step.uses_total) ? "Count the mines that are left." : "";
  const marks = { clue: clues, area: clues.flatMap((clue) => board.around(clue)).filter((cell) => !board.grid.isOpen(cell)) };
  say(marks, verdict("good", "A safe move exists"), paragraph(`${near} ${total}`));
  board.viewport.reveal(clues);
  const back = () => showWhether(hint);
  const next = () => showProof(steps, () => showWhere(hint));
  offer({ label: "Show the proof", next, back, follow: onlyFlagsChanged });
}

async function explainFlag(call, hint) {
  const { steps } = await call("explain", { position: session.view.position, cell: hint.wrong_flags[0] });
  // The obvious steps are often the whole reason why a flag is wrong.
  showProof(steps, () => ask(firstHint), { folded: false });
}

function showProof(steps, leave, options) {
  const stillCovered = () => steps.at(-1).safe.find((cell) => !board.grid.isOpen(cell));
  // Opening more cells never spoils a proof, but an undo may take away its clues.
  function follow(before) {
    const undone = before.cellsWith(NUMBERS).some((cell) => !board.grid.isOpen(cell));
    if (undone || !stillCovered()) return false;
    proof.follow();
    return true;
  }
  function offerNext() {
    const back = proof.atStart ? leave : () => proof.step(-1);
    const cell = stillCovered();
    if (!proof.atEnd) offer({ label: "Next step", next: () => proof.step(1), back, follow });
    else offerToOpen(cell, back, follow);
  }
  say({});
  const proof = new Proof(board, steps, offerNext, options);
  fill($("hint-text"), proof.element);
  offerNext();
}

function showUnproven(hint) {
  const words = `${cellName(hint.cell)} is safe, but the proof is too long to show.`;
  say({ safe: [hint.cell] }, verdict("good", "A safe move exists"), paragraph(words));
  offerMove(hint.cell, () => showWhether(hint));
}

async function showGuess(call, hint) {
  const question = { position: session.view.position };
  const advice = await call("advise", question);
  function recommend(cell, ranked = []) {
    board.mark("hint", { best: [cell], area: ranked });
    offerMove(cell, () => showWhether(hint));
  }
  say({}, verdict("chance", "You must guess"), ...adviceLines(advice, question, recommend, fairLine()));
  recommend(advice.cell);
}

function offerMove(cell, back) {
  board.goTo(cell, []);
  offerToOpen(cell, back, onlyFlagsChanged);
}

function offerToOpen(cell, back, follow) {
  offer({ label: `Open ${cellName(cell)}`, next: () => open(cell), back, follow, opens: true });
}

function open(cell) {
  if (!session.busy) openEvenIfFlagged(cell);
}

session.on("change", ({ detail }) => {
  const goesOn = detail.sameGame && session.view.status === "playing" && stage.follow?.(seen);
  if (goesOn) seen = board.grid;
  else resetHints();
});
$("hint").onclick = () => {
  stage.next?.();
  if (stage.opens) ignoreSecondTap($("hint").parentElement);
};
$("hint-back").onclick = () => stage.back();
$("hint-close").onclick = resetHints;

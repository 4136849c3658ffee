// Hints, each giving away a little more: whether a safe move exists, where, and then why.

import { Latest } from "./api.js";
import { $, fill, paragraph, verdict } from "./dom.js";
import { adviceLines, wrongFlagsLine } from "./findings.js";
import { around } from "./grid.js";
import { board, openEvenIfFlagged } from "./play.js";
import { Proof } from "./proof.js";
import { session } from "./session.js";
import { cellList, cellName } from "./words.js";

const work = new Latest();
let next = null;

/** Says what the next press of the button does. */
function offer(label, action) {
  $("hint-label").textContent = label;
  next = action;
}

function say(...lines) {
  fill($("hint-text"), ...lines);
}

export function resetHints() {
  work.cancel();
  board.mark("hint");
  board.mark("proof");
  const playing = session.view?.status === "playing";
  $("hint").disabled = !playing;
  offer("Give me a hint", () => ask(firstHint));
  const note = "Each press tells a little more: whether a safe move exists, where to look, and why.";
  say(paragraph(playing ? note : "The game is over.", "muted"));
}

async function ask(job) {
  await session.settled();
  if (session.view.status !== "playing") return;
  offer("Thinking…", null);
  await work.run(job, (refusal) => {
    resetHints();
    say(paragraph(refusal.message, "problem"));
  });
}

async function firstHint(call) {
  const { game, position } = session.view;
  if (!game.board) {
    const { cell } = await call("advise", { position, generator: game.generator });
    say(verdict("good", "The first click is safe"), paragraph("The mines are laid after it."));
    return offerMove(cell);
  }
  const hint = await call("hint", { position });
  const safe = hint.steps.length > 0;
  const heading = safe ? verdict("good", "A safe move exists") : verdict("chance", "You must guess");
  const lines = [heading, wrongFlagsLine(hint.wrong_flags)];
  board.mark("hint", { wrong: hint.wrong_flags });
  say(...lines);
  if (safe) offer("Where do I look?", () => showWhere(hint, lines));
  else offer("Show the best guess", () => ask((call) => showGuess(call, lines)));
}

function showWhere(hint, lines) {
  const used = hint.steps.flatMap((step) => step.clues);
  const clues = [...new Map(used.map((cell) => [String(cell), cell])).values()];
  const near = clues.length ? `Look at the numbers at ${cellList(clues)}.` : "";
  const total = hint.steps.some((step) => step.uses_total) ? "Count the mines that are left." : "";
  board.mark("proof", { clue: clues, area: clues.flatMap(around) });
  if (clues.length) board.viewport.bringIntoView(clues.at(-1));
  say(...lines, paragraph(`${near} ${total}`));
  offer("Show the proof", () => showProof(hint, lines));
}

function showProof({ cell, steps }, lines) {
  const offerNext = () => (proof.finished ? offerMove(cell) : offer("Next step", () => proof.step(1)));
  const proof = new Proof(board, steps, offerNext);
  say(...lines, proof.element);
  offerNext();
}

async function showGuess(call, lines) {
  const advice = await call("advise", { position: session.view.position });
  board.mark("proof", { best: [advice.cell] });
  say(...lines, ...adviceLines(advice));
  offerMove(advice.cell);
}

function offerMove(cell) {
  board.goTo(cell);
  offer(`Open ${cellName(cell)}`, () => {
    resetHints();
    openEvenIfFlagged(cell);
  });
}

session.on("change", resetHints);
$("hint").onclick = async () => {
  await next?.();
  // On a phone the words may lie below the screen.
  $("hint-text").scrollIntoView({ block: "nearest" });
};

// Stepping through a finished game, with the engine's verdict on each move.

import { Latest } from "./api.js";
import { $, badge, element, fill, paragraph, verdict } from "./dom.js";
import { board, show } from "./play.js";
import { session } from "./session.js";
import { capital, cellName, count } from "./words.js";

const LISTED_MOVES = 200;
const VERDICTS = {
  start: { tone: "good", name: "first click" },
  safe: { tone: "good", name: "proven safe", plural: "proven safe" },
  "forced-guess": { tone: "chance", name: "forced guess", plural: "forced guesses" },
  "unavoidable-guess": { tone: "chance", name: "unavoidable guess", plural: "unavoidable guesses" },
  "needless-guess": { tone: "warn", name: "needless guess", plural: "needless guesses" },
  mine: { tone: "bad", name: "proven mine", plural: "proven mines" },
  unknown: { tone: "chance", name: "too hard to judge", plural: "too hard to judge" },
};

const work = new Latest();
let moves = null;

export function closeReview() {
  work.cancel();
  board.mark("review");
  $("review-body").hidden = true;
  if (moves) show(session.view);
  moves = null;
}

export function openReview() {
  closeReview();
  const { game, status } = session.view;
  if (status === "playing") return summarise("Finish the game, and each move will be judged here.");
  summarise("Judging the moves…");
  work.run(async (call) => {
    ({ moves } = await call("review", { game }));
    list();
    goTo(status === "lost" ? moves.length - 1 : 0);
  }, refused);
}

function summarise(text) {
  $("review-summary").textContent = text;
}

function refused({ message }) {
  summarise(message);
}

function list() {
  const tallies = Object.entries(VERDICTS).flatMap(([key, { name, plural }]) => {
    const number = moves.filter((move) => move.verdict === key).length;
    return number && plural ? count(number, name, plural) : [];
  });
  summarise(tallies.length ? `After the first click: ${tallies.join(", ")}.` : "One click did it.");
  const entries = [...moves.entries()].filter(([, move]) => VERDICTS[move.verdict].tone !== "good");
  fill($("review-list"), ...entries.slice(-LISTED_MOVES).map(entry));
  $("review-slider").max = moves.length - 1;
  $("review-body").hidden = false;
}

function entry([at, move]) {
  const { tone, name } = VERDICTS[move.verdict];
  const properties = { className: "quiet", value: at, onclick: () => goTo(at) };
  const label = `Move ${at + 1}, ${cellName(move.cell)}`;
  return element("li", {}, element("button", properties, label, badge(tone, name)));
}

function goTo(at) {
  const move = moves[at];
  const { tone, name } = VERDICTS[move.verdict];
  $("review-slider").value = at;
  $("review-back").disabled = at === 0;
  $("review-next").disabled = at === moves.length - 1;
  for (const button of $("review-list").querySelectorAll("button")) {
    const current = Number(button.value) === at;
    button.setAttribute("aria-current", current);
    if (current) $("review-list").scrollTop = button.offsetTop - 2 * button.offsetHeight;
  }
  const place = paragraph(`Move ${at + 1} of ${moves.length}`, "muted");
  fill($("review-move"), verdict(tone, capital(name)), place, paragraph(move.text));
  work.run(async (call) => {
    const { game } = session.view;
    const earlier = game.moves.split(" ").slice(0, move.after).join(" ");
    show(await call("play", { game: { ...game, moves: earlier } }));
    board.mark("review", {
      played: [move.cell],
      mine: move.verdict === "mine" ? [move.cell] : [],
      safe: [move.verdict === "safe" ? move.cell : move.safe_cell],
      best: [move.best?.cell],
    });
    board.goTo(move.cell);
  }, refused);
}

$("review-slider").oninput = () => goTo($("review-slider").valueAsNumber);
$("review-back").onclick = () => goTo($("review-slider").valueAsNumber - 1);
$("review-next").onclick = () => goTo($("review-slider").valueAsNumber + 1);

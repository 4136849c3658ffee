// Stepping through a finished game or watching it again, with the engine's verdict on each move.

import { Latest, sleep } from "../api.js";
import { $, badge, button, element, fill, paragraph, verdict } from "../dom.js";
import { showTime } from "../game/clock.js";
import { session } from "../game/session.js";
import { board, show } from "../game/table.js";
import { capital, cellName } from "../words.js";
import { clearChances, findChances, showChanceAt } from "./chances.js";
import { Timeline } from "./timeline.js";

const LISTED_MOVES = 200;
// The pause between moves that have no times, and the longest between those that have.
const [USUAL_PAUSE_MS, LONGEST_PAUSE_MS] = [400, 3000];
const VERDICTS = {
  start: { tone: "good", name: "first click" },
  safe: { tone: "good", name: "proven safe" },
  "forced-guess": { tone: "chance", name: "forced guess" },
  "unavoidable-guess": { tone: "chance", name: "unavoidable guess" },
  "needless-guess": { tone: "warn", name: "needless guess" },
  mine: { tone: "bad", name: "proven mine" },
  unknown: { tone: "chance", name: "too hard to judge" },
};

const work = new Latest();
const timeline = new Timeline(goTo);
/** The judged moves. The stop after the last of them is the end of the game. */
let moves = null;
let current = 0;

export function closeReview() {
  work.cancel();
  setPlaying(false);
  board.mark("review");
  timeline.setStops([]);
  clearChances();
  for (const id of ["review-move", "review-list"]) fill($(id));
  $("play").dataset.atEnd = false;
  showTime(null);
  if (moves) show(session.view);
  moves = null;
}

export function openReview() {
  closeReview();
  const { game, status, statistics } = session.view;
  if (!statistics) return summarise("Finish the game, and each move will be judged here.");
  summarise("Judging the moves…");
  work.run(async (call) => {
    const review = await call("review", { game });
    ({ moves } = review);
    list(review);
    const tone = (move) => isNotable(move) && VERDICTS[move.verdict].tone;
    const stops = moves.map((move) => ({ time: move.time, tone: tone(move) }));
    timeline.setStops([...stops, { time: statistics.time }]);
    goTo(game.recording ? moves.length : status === "lost" ? moves.length - 1 : 0);
    findChances(game, moves, status);
  }, refused);
}

const isNotable = (move) => VERDICTS[move.verdict].tone !== "good";

function summarise(text) {
  $("review-summary").textContent = text;
}

function refused({ message }) {
  setPlaying(false);
  summarise(message);
}

function list({ text }) {
  summarise(text);
  const entries = [...moves.entries()].filter(([, move]) => isNotable(move));
  fill($("review-list"), ...entries.slice(-LISTED_MOVES).map(entry));
}

function entry([at, move]) {
  const { tone, name } = VERDICTS[move.verdict];
  const go = button(`Move ${at + 1}, ${cellName(move.cell)}`, () => goTo(at), "quiet");
  go.value = at;
  go.append(badge(tone, name));
  return element("li", {}, go);
}

function goTo(at) {
  setPlaying(false);
  describe(at);
  work.run((call) => showBefore(call, at), refused);
}

function describe(at) {
  current = at;
  const move = moves[at];
  const place = move ? `Move ${at + 1} of ${moves.length}` : "The end";
  timeline.show(at, place);
  showChanceAt(at);
  $("play").dataset.atEnd = !move;
  for (const go of $("review-list").querySelectorAll("button")) {
    go.setAttribute("aria-current", Number(go.value) === at);
  }
  $("review").parentElement.scrollTop = 0;
  if (!move) return fill($("review-move"));
  const { tone, name } = VERDICTS[move.verdict];
  const head = [verdict(tone, capital(name)), paragraph(place, "muted")];
  fill($("review-move"), element("div", { className: "row spread" }, ...head), paragraph(move.text));
}

/** Shows the position in which the move at a stop was made. */
async function showBefore(call, at) {
  const move = moves[at];
  if (!move) {
    show(session.view);
    board.mark("review");
    if (session.view.exploded) board.goTo(session.view.exploded, []);
    return showTime(null);
  }
  const { game } = session.view;
  show(await call("play", { game, until: move.after }));
  const marks = {
    played: [move.action?.cell ?? move.cell],
    area: [...(move.action?.kind === "chord" ? move.opened : []), ...move.fifty_fifty],
    mine: move.verdict === "mine" && move.opened.length < 2 ? [move.cell] : [],
    safe: move.verdict === "safe" ? move.opened : [move.safe_cell],
    best: [move.best?.cell],
  };
  board.mark("review", marks);
  board.goTo(move.cell, Object.values(marks).flat());
  showTime(move.time);
}

function setPlaying(playing) {
  $("review-play").setAttribute("aria-pressed", playing);
  $("review-play-icon").setAttribute("href", playing ? "#i-pause" : "#i-play");
}

/** Goes from stop to stop at the pace of the game. Each move is on show until it was made. */
async function playOn(call, signal) {
  let due = performance.now();
  for (let at = current < moves.length ? current : 0; !signal.aborted; at++) {
    await showBefore(call, at);
    describe(at);
    if (at === moves.length) return setPlaying(false);
    const [from, to] = [moves[at - 1]?.time ?? 0, moves[at].time];
    due += to === null ? USUAL_PAUSE_MS : Math.min((to - from) * 1000, LONGEST_PAUSE_MS);
    await sleep(due - performance.now());
  }
}

$("review-play").onclick = () => {
  if ($("review-play").getAttribute("aria-pressed") === "true") return goTo(current);
  setPlaying(true);
  work.run(playOn, refused);
};

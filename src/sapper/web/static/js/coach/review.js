// Stepping through a finished game or watching it again, with the engine's verdict on each move.

import { Latest, sleep } from "../api.js";
import { $, badge, button, element, fill, paragraph, verdict } from "../dom.js";
import { showTime } from "../game/clock.js";
import { session } from "../game/session.js";
import { board, show, table } from "../game/table.js";
import { practiseLink } from "../practise/practise.js";
import { capital, cellName } from "../words.js";
import { account } from "./account.js";
import { clearChances, findChances, showChanceAt, showCosts } from "./chances.js";
import { questionsAbout, tryAgain } from "./mistakes.js";
import { Timeline } from "./timeline.js";
import { walkthrough } from "./walkthrough.js";

const LISTED_MOVES = 200;
// The pause between moves that have no times, and the longest between those that have.
const [USUAL_PAUSE_MS, LONGEST_PAUSE_MS] = [400, 3000];
const SPEEDS = [1, 2, 4, 0.5];
// A shorter pause is not worth a word.
const SHORTEST_PAUSE_SECONDS = 1;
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
const costing = new Latest();
const timeline = new Timeline(goTo);
/** The judged moves. The stop after the last of them is the end of the game. */
let moves = null;
/** The longest pauses, each with the `stop` of the move that ended it. */
let pauses = [];
let current = 0;
let speed = 1;

export function closeReview() {
  work.cancel();
  costing.cancel();
  setPlaying(false);
  board.mark("proof");
  board.mark("review");
  timeline.setStops([]);
  clearChances();
  for (const id of ["review-move", "review-list", "review-account"]) fill($(id));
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
    pauses = review.pauses
      .filter(({ seconds }) => seconds >= SHORTEST_PAUSE_SECONDS)
      .map((pause) => ({ ...pause, stop: moves.findIndex(({ after }) => after >= pause.index) }))
      .filter(({ stop }) => stop >= 0);
    list(review);
    const tone = (move) => isNotable(move) && VERDICTS[move.verdict].tone;
    const stops = moves.map((move) => ({ time: move.time, tone: tone(move) }));
    // The statistics' time runs from the first open, which in a game from a position is not at 0.
    const end = statistics.time === null ? null : (moves[0]?.time ?? 0) + statistics.time;
    timeline.setStops([...stops, { time: end }], pauses);
    goTo(status === "lost" ? moves.length - 1 : game.recording ? moves.length : 0);
    if (moves.some(isNotable)) findCosts(game);
    findChances(game, moves, status);
  }, refused);
}

/** Playing the guesses out takes a while, so the verdicts are shown first. */
function findCosts(game) {
  const waiting = element("span", {}, " Working out what each guess cost…");
  $("review-summary").append(waiting);
  const job = async (call) => {
    const review = await call("review", { game, effort: 1 });
    ({ moves } = review);
    list(review);
    showCosts(moves);
    if (!$("review-move").querySelector(".walkthrough")) describe(current);
  };
  costing.run(job, ({ message }) => waiting.replaceWith(` No costs are shown. ${message}`));
}

const isNotable = (move) => VERDICTS[move.verdict].tone !== "good";

function summarise(text) {
  $("review-summary").textContent = text;
}

function refused({ message }) {
  setPlaying(false);
  summarise(message);
}

function list({ text, account: habits }) {
  summarise(text);
  const entries = [...moves.entries()].filter(([, move]) => isNotable(move));
  const guesses = entries.slice(-LISTED_MOVES).map(([at, { cell, verdict: kind, cost }]) => {
    const { tone, name } = VERDICTS[kind];
    const points = cost >= 0.005 ? `, −${Math.round(100 * cost)} points` : "";
    return entry(at, `Move ${at + 1}, ${cellName(cell)}`, badge(tone, name + points));
  });
  const waits = pauses.map((pause) => entry(pause.stop, `Before move ${pause.stop + 1}`, badge("pause", pauseName(pause))));
  fill($("review-list"), ...guesses, ...waits);
  fill($("review-account"), ...account(habits));
}

const pauseName = ({ seconds }) => `a pause of ${seconds.toFixed(1)} s`;

function entry(at, label, sign) {
  const go = button(label, () => goTo(at), "quiet");
  go.value = at;
  go.append(sign);
  return element("li", {}, go);
}

function goTo(at) {
  setPlaying(false);
  describe(at);
  work.run((call) => showBefore(call, at), refused);
}

function describe(at) {
  current = at;
  board.mark("proof");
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
  const pause = pauses.find(({ stop }) => stop === at);
  const links = questionsAbout(move, pause).map((question) => button(question.label, () => explain(question), "link"));
  if (isNotable(move)) links.push(button("Try it again", () => work.run((call) => tryAgain(call, move), refused), "link"));
  if (isNotable(move) && move.pattern && !move.wrong_flags.length) links.push(practiseLink(move.pattern));
  fill(
    $("review-move"),
    element("div", { className: "row spread" }, ...head),
    paragraph(move.text),
    pause && paragraph(`It came after ${pauseName(pause)}. ${pause.text}`, "muted"),
    element("p", { className: "links" }, ...links),
  );
}

function explain({ steps, cell, folded }) {
  setPlaying(false);
  const job = async (call) => {
    await showBefore(call, current);
    const proof = steps ?? (await call("explain", { position: table.view.position, cell })).steps;
    board.mark("review");
    fill($("review-move"), walkthrough(board, proof, { folded, onClose: () => goTo(current) }));
    $("review-move").querySelector(".grow").focus({ preventScroll: true });
    $("review").parentElement.scrollTop = 0;
  };
  work.run(job, ({ message }) => {
    describe(current);
    $("review-move").append(paragraph(message));
  });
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
    wrong: move.wrong_flags,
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
    due += (to === null ? USUAL_PAUSE_MS : Math.min((to - from) * 1000, LONGEST_PAUSE_MS)) / speed;
    await sleep(due - performance.now());
  }
}

$("review-speed").onclick = () => {
  speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
  $("review-speed").textContent = `${speed}×`;
};
$("review-play").onclick = () => {
  if ($("review-play").getAttribute("aria-pressed") === "true") return goTo(current);
  setPlaying(true);
  work.run(playOn, refused);
};

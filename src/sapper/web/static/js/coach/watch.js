// A built-in player takes over the game.

import { about } from "../about.js";
import { Latest, sleep } from "../api.js";
import { $, badge, element, enable, fill, paragraph, setOptions } from "../dom.js";
import { session } from "../game/session.js";
import { board, canMove, openEvenIfFlagged } from "../game/table.js";
import { capital, cellName, percent } from "../words.js";

const PAUSES_MS = [2000, 1000, 450, 200, 60, 0];
const LOGGED_MOVES = 100;
// Enough for quick presses, and so few that a key held down stops when it is let go.
const MOST_QUEUED_STEPS = 3;
const METHODS = {
  start: "first click",
  single: "single clue",
  subset: "subset of a clue",
  gauss: "Gaussian elimination",
  tank: "tank search",
  count: "count of layouts",
};

const work = new Latest();
let running = false;
let queuedSteps = 0;
let ownMove = false;
/** The latest first: each move's `cell`, its `reason` and its `row` in the list. */
let log = [];

function setRunning(value) {
  running = value;
  $("watch-run").textContent = running ? "Pause" : "Start";
}

export function pause() {
  work.cancel();
  queuedSteps = 0;
  setRunning(false);
  board.mark("watch");
}

async function makeMove(call, signal) {
  await session.settled();
  if (!canMove()) return pause();
  const { record, view } = session;
  const request = { position: view.position, generator: view.game.generator };
  const advice = await call("advise", { ...request, player: $("watch-player").value });
  session.help("watch");
  board.goTo(advice.cell);
  ownMove = true;
  openEvenIfFlagged(advice.cell);
  ownMove = false;
  await session.settled();
  if (session.record !== record) return;
  if (session.view.position === view.position && session.view.status === view.status) return pause();
  showLog([entry(advice), ...log]);
  if (!signal.aborted) board.mark("watch", { played: [advice.cell] });
}

function entry({ cell, method, mine_probability, reason }) {
  const how = mine_probability
    ? badge("chance", `${method}, ${percent(mine_probability)} risk`)
    : badge("good", METHODS[method] ?? method);
  return { cell, reason, row: element("li", {}, element("span", {}, cellName(cell)), how) };
}

/** A move that was undone has left its cell covered, and is dropped. */
function showLog(entries) {
  const stands = ({ cell }) => board.grid.isOpen(cell) || `${cell}` === `${session.view.exploded}`;
  log = entries.filter(stands).slice(0, LOGGED_MOVES);
  fill($("watch-log"), ...log.map(({ row }) => row));
  const invitation = "A built-in player takes over your game, and says why it makes each move.";
  fill($("watch-reason"), log.length ? paragraph(log[0].reason) : paragraph(invitation, "muted"));
}

async function keepMoving(call, signal) {
  while (!signal.aborted) {
    await makeMove(call, signal);
    await sleep(PAUSES_MS[$("watch-speed").value]);
  }
}

async function takeSteps(call, signal) {
  while (queuedSteps && !signal.aborted) {
    await makeMove(call, signal);
    if (!signal.aborted) queuedSteps--;
  }
}

function refused({ message }) {
  pause();
  fill($("watch-reason"), paragraph(message, "problem"));
}

about.then(({ players, player_descriptions: descriptions, default_player }) => {
  const label = (name) => `${capital(name)}: ${descriptions[name]}`;
  setOptions($("watch-player"), players.map((name) => [name, label(name)]));
  $("watch-player").value = default_player;
});

$("watch-run").onclick = () => {
  const wasRunning = running;
  pause();
  if (wasRunning) return;
  setRunning(true);
  work.run(keepMoving, refused);
};

$("watch-step").onclick = () => {
  if (running) pause();
  if (queuedSteps === MOST_QUEUED_STEPS) return;
  if (++queuedSteps === 1) work.run(takeSteps, refused);
};

session.on("move", () => ownMove || pause());
session.on("change", ({ detail }) => {
  const over = Boolean(session.view.statistics);
  for (const id of ["watch-run", "watch-step"]) enable($(id), !over);
  if (over || !detail.sameGame) pause();
  showLog(detail.sameGame ? log : []);
});

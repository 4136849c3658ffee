// A built-in player takes over the game.

import { Latest, sleep } from "./api.js";
import { $, badge, element, fill, paragraph, setOptions } from "./dom.js";
import { board, openEvenIfFlagged } from "./play.js";
import { session } from "./session.js";
import { cellName, percent } from "./words.js";

const PAUSES_MS = [2000, 1000, 450, 200, 60, 0];
const LOGGED_MOVES = 100;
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
let ownMove = false;

function setRunning(value) {
  running = value;
  $("watch-run").textContent = running ? "Pause" : "Start";
}

export function pause() {
  work.cancel();
  setRunning(false);
  board.mark("watch");
}

async function makeMove(call, signal) {
  await session.settled();
  const { game, position, status } = session.view;
  if (status !== "playing") return;
  const player = $("watch-player").value;
  const advice = await call("advise", { position, player, generator: game.generator });
  board.goTo(advice.cell);
  ownMove = true;
  openEvenIfFlagged(advice.cell);
  ownMove = false;
  await session.settled();
  if (session.view.position === position && session.view.status === status) return pause();
  log(advice);
  if (!signal.aborted) board.mark("watch", { played: [advice.cell] });
}

function log({ cell, method, mine_probability, reason }) {
  const how = mine_probability
    ? badge("chance", `${method}, ${percent(mine_probability)} risk`)
    : badge("good", METHODS[method] ?? method);
  fill($("watch-reason"), paragraph(reason));
  $("watch-log").prepend(element("li", {}, element("span", {}, cellName(cell)), how));
  $("watch-log").children[LOGGED_MOVES]?.remove();
}

async function keepMoving(call, signal) {
  while (!signal.aborted && session.view.status === "playing") {
    await makeMove(call, signal);
    await sleep(PAUSES_MS[$("watch-speed").value]);
  }
}

function refused({ message }) {
  pause();
  fill($("watch-reason"), paragraph(message, "problem"));
}

export function setUpPlayers({ players, default_player }) {
  setOptions($("watch-player"), players);
  $("watch-player").value = default_player;
}

$("watch-run").onclick = () => {
  if (running) return pause();
  setRunning(true);
  work.run(keepMoving, refused);
};

// Steps wait for one another, so that each of several quick presses makes a move.
let steps = Promise.resolve();
$("watch-step").onclick = () => {
  if (running) pause();
  steps = steps.then(() => work.run(makeMove, refused));
};

session.on("move", () => ownMove || pause());
session.on("change", ({ detail }) => {
  const over = session.view.status !== "playing";
  $("watch-run").disabled = $("watch-step").disabled = over;
  if (over || !detail.sameGame) pause();
  if (detail.sameGame) return;
  fill($("watch-log"));
  fill($("watch-reason"));
});

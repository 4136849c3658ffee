// The timer. It runs from the first click, whenever the game is in sight and takes moves.

import { $, setText } from "../dom.js";
import { duration } from "../words.js";
import { keepTime } from "./archive.js";
import { session } from "./session.js";

const TICK_MS = 200;
const SAVE_MS = 1000;

let timed = null;
let lastTick = 0;
let heldAt = null;

/** Waiting for the deal costs no time, unless the player clicks on meanwhile. */
const hasBegun = ({ game, pending }) => game.board || pending.slice(0, -1).some((move) => /^o/i.test(move));

/** Brings the clock up to date, and returns its seconds. */
export function tick() {
  const now = performance.now();
  if (timed) timed.seconds += (now - lastTick) / 1000;
  lastTick = now;
  const { record, view } = session;
  const inSight = !document.hidden && !$("play").hidden;
  const running = record?.status === "playing" && !record.game.recording && hasBegun(record);
  timed = inSight && running && !view.blind ? record : null;
  setText($("timer"), duration(heldAt ?? record?.seconds ?? 0));
  return record?.seconds;
}

/** Shows a time from the past, or the game's own again after null. */
export function showTime(seconds) {
  heldAt = seconds;
  tick();
}

function save() {
  if (!timed) return;
  const record = timed;
  tick();
  keepTime(record);
  session.saveInTab();
}

setInterval(tick, TICK_MS);
setInterval(save, SAVE_MS);
session.on("leave", save);
session.on("move", tick);
session.on("change", () => {
  if (session.record.status !== "playing") timed = null; // Its time is that of its last move.
  tick();
});
addEventListener("pagehide", save);
document.addEventListener("visibilitychange", () => (timed ? save() : tick()));

// The timer. It runs from the first click, and only while the game is in sight.

import { $ } from "./dom.js";
import { session } from "./session.js";
import { duration } from "./words.js";

let timed = null;
let lastTick = 0;

export function tick() {
  const now = performance.now();
  if (timed) timed.seconds += (now - lastTick) / 1000;
  lastTick = now;
  const { record } = session;
  const inSight = !document.hidden && !$("play").hidden && $("offline").hidden;
  timed = inSight && record?.game.board && record.status === "playing" ? record : null;
  $("timer").textContent = duration(record?.seconds ?? 0);
}

setInterval(tick, 200);
document.addEventListener("visibilitychange", tick);

// @ts-check
// On a phone the board has the whole screen, and the coach comes up when asked for or when a game ends.

import { $ } from "../dom.js";
import { session } from "../game/session.js";
import { board } from "../game/table.js";
import { tab } from "../store.js";
import { ignoreSecondTap } from "../taps.js";

const toggle = $("coach-toggle");
let wasOver = false;

/** @param {boolean} isOpen Only the layout of a phone takes notice of it. */
export function showCoach(isOpen) {
  $("play").dataset.coach = isOpen ? "open" : "folded";
  toggle.setAttribute("aria-pressed", String(isOpen));
  // While the button for a hint is out of sight, its key brings up the coach.
  if (isOpen) delete toggle.dataset.key;
  else toggle.dataset.key = "h";
}

toggle.onclick = () => {
  const isOpen = $("play").dataset.coach !== "open";
  tab.set("coach", isOpen);
  if (!isOpen) $("hints-tab").click(); // This stops Watch, and takes the coach's marks off the board.
  showCoach(isOpen);
};

session.on("change", () => {
  const isOver = Boolean(session.view.statistics);
  if (isOver === wasOver) return;
  wasOver = isOver;
  const comesUp = isOver && toggle.offsetParent && $("play").dataset.coach === "folded";
  showCoach(isOver || Boolean(tab.get("coach")));
  if (!comesUp) return;
  // The coach takes the place of cells, which a quick finger may be about to tap.
  ignoreSecondTap($("play"));
  if (session.view.exploded) board.goTo(session.view.exploded);
});
showCoach(Boolean(tab.get("coach")));

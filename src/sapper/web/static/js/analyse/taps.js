// @ts-check
// After some taps, the next question or another button lies under the finger at once.

import { $ } from "../dom.js";

const DOUBLE_TAP_MS = 500;
let timer = 0;

/** Keeps the second half of a double tap from pressing anything in the panel. Keys still work. */
export function ignoreSecondTap() {
  const panel = $("analyse").querySelector(".coach");
  panel.toggleAttribute("data-resting", true);
  clearTimeout(timer);
  timer = setTimeout(() => panel.removeAttribute("data-resting"), DOUBLE_TAP_MS);
}

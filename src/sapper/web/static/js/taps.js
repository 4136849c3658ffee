// @ts-check
// After some taps, the next question or another button lies under the finger at once.

import { $ } from "./dom.js";

const DOUBLE_TAP_MS = 500;
/** @type {Map<Element, number>} */
const timers = new Map();

/**
 * Keeps the second half of a double tap from pressing anything in a panel. Keys still work.
 * @param {Element} panel
 */
export function ignoreSecondTap(panel = $("analyse").querySelector(".coach")) {
  panel.toggleAttribute("data-resting", true);
  clearTimeout(timers.get(panel));
  timers.set(panel, setTimeout(() => panel.removeAttribute("data-resting"), DOUBLE_TAP_MS));
}

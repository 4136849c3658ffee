// @ts-check
// What the daily board and the daily puzzle share: the date, and the line that tells of a result.

import { button, element, paragraph } from "../dom.js";

/** By the player's own calendar, such as "2027-01-02". */
export function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0")).join("-");
}

/**
 * It names no cell, so it spoils nothing.
 * @param {"board" | "puzzle"} kind
 * @param {string} date
 * @param {string} outcome
 * @returns {HTMLElement}
 */
export function lineToShare(kind, date, outcome) {
  const text = `Sapper's daily ${kind}, ${date}: ${outcome}`;
  const line = paragraph(text, "grow");
  const copy = button("Copy", async () => {
    getSelection().selectAllChildren(line);
    // A page with no HTTPS has no clipboard, and leaves the line selected for the player to copy.
    const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    copy.textContent = isCopied ? "Copied" : "Selected";
  });
  return element("div", { className: "row to-share" }, line, copy);
}

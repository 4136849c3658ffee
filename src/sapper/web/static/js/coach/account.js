// @ts-check
// What one game says about its player: the patterns that were met, and the clicks that were wasted.

import { element, paragraph } from "../dom.js";

/**
 * @param {Record<string, string[]>} sentences Under their headings.
 * @returns {HTMLElement[]}
 */
export function account(sentences) {
  const parts = Object.entries(sentences).filter(([, lines]) => lines.length);
  return parts.map(([title, lines]) => element("div", {}, element("b", {}, title), ...lines.map((line) => paragraph(line, "muted"))));
}

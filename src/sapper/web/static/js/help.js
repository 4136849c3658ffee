// The help, with its legend, and the keys that it lists.

import { $, element, fill } from "./dom.js";
import { MARK, swatch } from "./tiles.js";

const LEGEND = [
  ["Proven safe", "?", MARK.safe],
  ["Proven mine", "?", MARK.mine],
  ["Risk in percent", "?", 0, 25],
  ["Best guess", "?", MARK.best, 8],
  ["Wrong flag", "F", MARK.wrong],
  ["Look here", "?", MARK.area],
  ["Clue in use", "2", MARK.clue],
  ["Clashing clue", "3", MARK.clash],
  ["Start cell", "0", MARK.start],
];

$("open-help").onclick = () => {
  if (!$("legend").children.length) {
    fill($("legend"), ...LEGEND.map(([name, ...tile]) => element("span", {}, swatch(...tile), name)));
  }
  $("help").showModal();
};

const inSight = (selector) => [...document.querySelectorAll(selector)].find((e) => e.offsetParent);

// A key presses the control in sight that names it in `data-key`.
addEventListener("keydown", (event) => {
  const typing = event.target.closest("dialog, textarea, select, input[type=number]");
  if (typing || event.defaultPrevented || event.altKey) return;
  let key = event.key === "=" ? "+" : event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) key = key === "z" ? "u" : "";
  if (key.startsWith("arrow") && !event.target.matches("input[type=range]")) {
    event.preventDefault();
    inSight(".board")?.focus();
  }
  inSight(`[data-key="${CSS.escape(key)}"]`)?.click();
});

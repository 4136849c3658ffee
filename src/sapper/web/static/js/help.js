// The help, with its legend.

import { $, element, fill } from "./dom.js";
import { MARKED_SAFE } from "./board/grid.js";
import { MARK, swatch } from "./board/tiles.js";

const LEGEND = [
  ["Proven safe", "?", MARK.safe],
  ["Proven mine", "?", MARK.mine],
  ["Safe if assumed", "?", MARK.ifSafe],
  ["Mine if assumed", "?", MARK.ifMine],
  ["Unseen cell", "N"],
  ["Open, no number", "S"],
  ["Marked safe", MARKED_SAFE],
  ["Risk in percent", "?", 0, 25],
  ["Best guess", "?", MARK.best, 8],
  ["Move played", "?", MARK.played],
  ["Group in a proof", "?", 0, -1, { label: "A", order: 0, edges: [true, true, true, true] }],
  ["Wrong flag", "F", MARK.wrong],
  ["Look here", "?", MARK.area],
  ["Clue in use", "2", MARK.clue],
  ["Clashing clue", "3", MARK.clash],
  ["Neighbour", "?", MARK.near],
  ["Start cell", "0", MARK.start],
];

$("open-help").onclick = () => {
  if (!$("legend").children.length) {
    fill($("legend"), ...LEGEND.map(([name, ...tile]) => element("span", {}, swatch(...tile), name)));
  }
  $("help").showModal();
};

// @ts-check
// The four sides of the board in Analyse. A tap says that one is cut off, or that it is an edge.

import { Grid, SIDES } from "../board/grid.js";
import { RULER } from "../board/rulers.js";
import { $, button } from "../dom.js";
import { board } from "./editor.js";
import { edit, edits, inBoth, subject } from "./subject.js";

/** The room that table.css leaves to the right of the board and under it. */
const MARGIN = 16;

/** @param {string} side */
const isCut = (side) => Grid.parse(subject.position).cutOff.includes(side);

/**
 * @param {string} side
 * @returns {HTMLButtonElement}
 */
function sideButton(side) {
  const toggle = () => edit(inBoth((/** @type {Grid} */ grid) => grid.cut([side], !isCut(side))));
  const made = button("", toggle, "side");
  made.dataset.side = side;
  made.setAttribute("role", "switch");
  made.setAttribute("aria-label", `Cut off at the ${side}`);
  return made;
}

const buttons = SIDES.map(sideButton);

function showSides() {
  SIDES.forEach((side, at) => {
    buttons[at].setAttribute("aria-checked", String(isCut(side)));
    buttons[at].title = isCut(side)
      ? "The board may go on here. Click if this is its edge"
      : "The board ends here. Click if it is cut off";
  });
}

/** Lays each button along its side. One whose side is scrolled out of view is hidden, as all are off plain squares. */
function placeSides() {
  if (!board.grid) return;
  const { cells, scroller } = board.viewport;
  const [frame, grid] = [scroller, cells].map((part) => part.getBoundingClientRect());
  const [x, y] = [grid.left - frame.left, grid.top - frame.top];
  const [left, top] = [Math.max(x, RULER), Math.max(y, RULER)];
  const right = Math.min(x + grid.width, scroller.clientWidth);
  const bottom = Math.min(y + grid.height, scroller.clientHeight);
  // A scroll bar must stay within reach, so the button goes past it.
  const pastRight = right + 1 < scroller.clientWidth ? right : frame.width;
  const pastBottom = bottom + 1 < scroller.clientHeight ? bottom : frame.height;
  const places = [
    { hiddenBy: top - y, box: [left, top - RULER, right - left, RULER] },
    { hiddenBy: x + grid.width - right, box: [pastRight, top, MARGIN, bottom - top] },
    { hiddenBy: y + grid.height - bottom, box: [left, pastBottom, right - left, MARGIN] },
    { hiddenBy: left - x, box: [left - RULER, top, RULER, bottom - top] },
  ];
  places.forEach(({ hiddenBy, box }, at) => {
    buttons[at].hidden = hiddenBy > 1 || !board.grid.isPlain;
    ["left", "top", "width", "height"].forEach((name, part) => {
      buttons[at].style.setProperty(name, `${box[part]}px`);
    });
  });
}

$("analyse-board").append(...buttons);
board.viewport.addEventListener("move", placeSides);
edits.addEventListener("change", showSides);
showSides();

// Turns the mouse, fingers and keys on a board into actions on cells, and into zooming.

import { listenToFingers } from "./fingers.js";
import { listenToMouse } from "./mouse.js";
import { addZoom } from "./zoom.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const JUMPS = { PageUp: [-1, 0], PageDown: [1, 0], Home: [0, -1], End: [0, 1] };
// These go through the cells in order, and so reach any cell of any shape.
const IN_ORDER = { "[": -1, "]": 1 };

/**
 * `actions` has `primary(cell)` and `flag(cell)`. It may have `chord(cell)`, `hold(cell)` for a long
 * press, `key(cell, key)`, which returns whether it used the key, and `stroke()`. If that returns a
 * function, a drag paints: the function is called with each cell that it reaches.
 */
export function listen(board, actions) {
  board.element.oncontextmenu = (event) => event.preventDefault();
  listenToMouse(board, actions);
  listenToFingers(board, actions);
  listenToKeys(board, actions);
  addZoom(board);
}

function listenToKeys(board, actions) {
  board.element.addEventListener("focus", () => {
    if (board.grid && board.element.matches(":focus-visible")) board.pointAt(board.cursor, "cursor");
  });
  board.element.addEventListener("blur", () => board.pointAt(null));
  board.element.addEventListener("keydown", (event) => {
    if (!board.viewport.places || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const next = moved(board, event);
    const act = { " ": actions.primary, enter: actions.primary, f: actions.flag }[key];
    if (next) board.goTo(next);
    else if (act) {
      if (!event.repeat) act(board.cursor);
    } else if (!actions.key?.(board.cursor, event.key)) return;
    event.preventDefault();
    board.pointAt(board.cursor, "cursor");
  });
}

function moved({ cursor, grid, viewport: { places } }, { key, shiftKey }) {
  const from = grid.index(cursor);
  if (key in IN_ORDER) return grid.cell(places.nextInOrder(from, IN_ORDER[key]));
  if (key in JUMPS) return grid.cell(places.towards(from, JUMPS[key], Infinity));
  return key in ARROWS && grid.cell(places.towards(from, ARROWS[key], shiftKey ? 5 : 1));
}

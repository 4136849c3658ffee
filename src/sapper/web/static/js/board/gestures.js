// Turns the mouse, fingers and keys on a board into actions on cells, and into zooming.

import { listenToFingers } from "./fingers.js";
import { listenToMouse } from "./mouse.js";
import { addZoom } from "./zoom.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * `actions` has `primary(cell)` and `flag(cell)`. It may have `chord(cell)`, `key(cell, key)`, which
 * returns whether it used the key, and `stroke()`. If that returns a function, a drag paints: the
 * function is called with each cell that it reaches.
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
    if (!board.grid || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const next = moved(board.cursor, board.grid, event);
    const act = { " ": actions.primary, enter: actions.primary, f: actions.flag }[key];
    if (next) board.goTo(next);
    else if (act) {
      if (!event.repeat) act(board.cursor);
    } else if (!actions.key?.(board.cursor, event.key)) return;
    event.preventDefault();
    board.pointAt(board.cursor, "cursor");
  });
}

function moved([row, column], { width, height }, { key, shiftKey }) {
  const jumps = { Home: [0, -width], End: [0, width], PageUp: [-height, 0], PageDown: [height, 0] };
  const step = ARROWS[key]?.map((length) => length * (shiftKey ? 5 : 1)) ?? jumps[key];
  const within = (value, size) => Math.min(Math.max(value, 0), size - 1);
  return step && [within(row + step[0], height), within(column + step[1], width)];
}

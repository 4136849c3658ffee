// Turns the mouse, fingers and keys on a board into actions on cells.

import { around } from "./grid.js";

const LONG_PRESS_MS = 350;
const TAP_SLOP = 12;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * `actions` has `primary(cell)` and `flag(cell)`, and may have `chord(cell)`, `drag(cell)` and
 * `key(cell, key)`, which returns whether it used the key.
 */
export function listen(board, actions) {
  const target = board.viewport.cells;
  target.oncontextmenu = (event) => event.preventDefault();
  listenToMouse(board, target, actions);
  listenToFingers(board, target, actions);
  listenToKeys(board, actions);
}

function showPressed(board, cell) {
  board.mark("pressed", { pressed: cell && board.grid.isOpen(cell) ? around(cell) : [cell] });
}

// Pointer events do not report a second button, so the mouse's own events are used.
function listenToMouse(board, target, actions) {
  let onRelease = null;
  let lastPointer = "mouse";
  for (const type of ["pointerdown", "pointermove"]) {
    addEventListener(type, (event) => (lastPointer = event.pointerType));
  }
  const on = (source, type, handle) =>
    source.addEventListener(type, (event) => {
      // A tap is followed by imitations of these events.
      if (lastPointer === "mouse") handle(board.viewport.cellAt(event), event);
    });

  on(target, "mousedown", (cell, event) => {
    if (!cell || event.button > 2) return;
    event.preventDefault();
    board.element.focus({ preventScroll: true });
    board.pointAt(cell, "hover");
    onRelease = null;
    if (event.button === 1 || (event.buttons & 3) === 3) onRelease = actions.chord;
    else if (event.button === 2 || event.ctrlKey || event.shiftKey) actions.flag(cell);
    else onRelease = actions.primary;
    if (onRelease && !actions.drag?.(cell)) showPressed(board, cell);
  });
  on(target, "mousemove", (cell) => {
    board.pointAt(cell, "hover");
    if (onRelease && cell && !actions.drag?.(cell)) showPressed(board, cell);
  });
  on(target, "mouseleave", () => {
    board.pointAt(null);
    showPressed(board, null);
  });
  on(window, "mouseup", (cell) => {
    if (!onRelease) return;
    showPressed(board, null);
    if (cell) onRelease(cell);
    onRelease = null;
  });
}

function listenToFingers(board, target, actions) {
  const presses = new Map();
  function end(id) {
    const press = presses.get(id);
    if (!presses.delete(id)) return null;
    clearTimeout(press.timer);
    showPressed(board, null);
    return press;
  }

  target.addEventListener("pointerdown", (event) => {
    const cell = board.viewport.cellAt(event);
    if (event.pointerType === "mouse" || !cell) return;
    board.pointAt(null);
    board.cursor = cell;
    showPressed(board, cell);
    const timer = setTimeout(() => {
      end(event.pointerId);
      actions.flag(cell);
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(20);
    }, LONG_PRESS_MS);
    presses.set(event.pointerId, { cell, timer, x: event.clientX, y: event.clientY });
  });
  target.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    const press = presses.get(pointerId);
    if (press && Math.hypot(clientX - press.x, clientY - press.y) > TAP_SLOP) end(pointerId);
  });
  target.addEventListener("pointercancel", ({ pointerId }) => end(pointerId));
  target.addEventListener("pointerup", ({ pointerId }) => {
    const press = end(pointerId);
    if (press) actions.primary(press.cell);
  });
}

function listenToKeys(board, actions) {
  board.element.addEventListener("focus", () => {
    if (board.grid && board.element.matches(":focus-visible")) board.pointAt(board.cursor, "cursor");
  });
  board.element.addEventListener("blur", () => board.pointAt(null));
  board.element.addEventListener("keydown", (event) => {
    if (!board.grid || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const next = moved(board.cursor, board.grid, event);
    if (next) board.goTo(next);
    else if (key === " " || key === "Enter") actions.primary(board.cursor);
    else if (key.toLowerCase() === "f") actions.flag(board.cursor);
    else if (!actions.key?.(board.cursor, key)) return;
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

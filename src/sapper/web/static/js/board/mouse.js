// The mouse on a board. Pointer events do not report a second button, so its own events are used.

const MIDDLE = 1;
const RIGHT = 2;

export function listenToMouse(board, actions) {
  const target = board.viewport.cells;
  /** While a button is down: what it will do, and the cell that the pointer was last moved to. */
  let press = null;
  let paint = null;
  /** A right press on an open cell may be the start of a chord, so it is a click only once let go. */
  let rightOnOpen = null;
  let lastPointer = "mouse";
  for (const type of ["pointerdown", "pointermove"]) {
    addEventListener(type, (event) => (lastPointer = event.pointerType));
  }
  const on = (source, type, handle) =>
    source.addEventListener(type, (event) => {
      // A tap is followed by imitations of these events.
      if (lastPointer === "mouse") handle(board.viewport.cellAt(event), event);
    });

  function moveTo(cell) {
    board.pointAt(cell, "hover");
    if (cell) paint?.(cell);
    if (press) press.cell = cell;
    board.showPressed(press?.cell);
  }

  on(target, "mousedown", (cell, event) => {
    if (!cell || event.button > RIGHT) return;
    event.preventDefault();
    board.element.focus({ preventScroll: true });
    press = paint = rightOnOpen = null;
    if (event.button === MIDDLE || (event.buttons & 3) === 3) press = { act: actions.chord };
    else if (event.button === RIGHT && board.grid.isOpen(cell)) rightOnOpen = cell;
    else if (event.button === RIGHT || event.ctrlKey || event.shiftKey) actions.flag(cell);
    else {
      paint = actions.stroke?.();
      if (!paint) press = { act: actions.primary };
    }
    moveTo(cell);
  });
  on(target, "mousemove", moveTo);
  on(target, "mouseleave", () => moveTo(null));
  on(window, "mouseup", (cell) => {
    if (cell && press?.cell) press.act?.(press.cell);
    if (rightOnOpen) actions.flag(rightOnOpen);
    press = paint = rightOnOpen = null;
    board.showPressed(null);
  });
}

// On Linux the middle button pastes the selection: Chromium at one of these, Firefox at the other.
for (const type of ["mouseup", "auxclick"]) {
  addEventListener(type, (event) => {
    if (event.button === MIDDLE && !event.target.closest?.("input, textarea")) event.preventDefault();
  });
}

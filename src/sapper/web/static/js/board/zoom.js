// Zooming a board by its buttons, their keys, and the wheel.

import { iconButton } from "../dom.js";

const STEP = 1.2;

export function addZoom(board) {
  const { viewport } = board;

  /** The keyboard's cursor stays in view, or else the middle stays where it is. */
  function button(icon, label, size, key) {
    const made = iconButton(icon, label, () => {
      if (!viewport.view) return;
      const { middle } = viewport;
      viewport.hold(viewport.pointAt(middle), middle, size());
      if (board.showsCursor) viewport.bringIntoView(board.cursor);
    });
    if (key) made.dataset.key = key;
    return made;
  }

  const buttons = board.element.closest(".table").querySelector(".zoom");
  buttons.append(
    button("minus", "Zoom out", () => viewport.size / STEP, "-"),
    button("fit", "Fit the board", () => viewport.fittingSize),
    button("plus", "Zoom in", () => viewport.size * STEP + 1, "+"),
  );

  // A pinch on a touchpad arrives as the wheel with Ctrl, in steps of less than a pixel a cell.
  let size = 0;
  function wheel(event) {
    if (!event.ctrlKey || !viewport.view) return;
    event.preventDefault();
    if (Math.abs(size - viewport.size) > 1) size = viewport.size;
    size *= STEP ** Math.min(Math.max(-event.deltaY / 20, -1), 1);
    viewport.hold(viewport.pointAt(event), event, size);
  }
  board.element.addEventListener("wheel", wheel, { passive: false });
}

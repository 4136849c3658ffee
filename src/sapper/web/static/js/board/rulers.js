// The numbers of the rows and columns, along two edges of whatever is in view.

import { cellName } from "../words.js";

export const RULER = 22;

/** `origin` is where the board's top left corner is on the canvas, in pixels down and across. */
export function drawRulers(pen, tiles, places, origin, pointedCell) {
  const ruler = Math.round(RULER * devicePixelRatio);
  pen.fillStyle = tiles.colour("card");
  pen.fillRect(0, 0, pen.canvas.width, ruler);
  pen.fillRect(0, 0, ruler, pen.canvas.height);
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  const [plain, bold] = [400, 700].map((weight) => ({
    font: `${weight} ${10.5 * devicePixelRatio}px ${tiles.font}`,
    fillStyle: tiles.colour(weight === 400 ? "muted" : "accent"),
  }));
  // A graph has no rows or columns to number, so the cell that is pointed at is named instead.
  if (!places.inLines) {
    if (pointedCell) Object.assign(pen, bold).fillText(cellName(pointedCell), pen.canvas.width / 2, ruler / 2);
    return;
  }
  [pen.canvas.height, pen.canvas.width].forEach((length, axis) => {
    const lines = places.lines(axis);
    const pitch = (lines[1] - lines[0] || 1) * tiles.pixels;
    const every = [1, 2, 5, 10, 20].find((count) => count * pitch >= 18 * devicePixelRatio);
    const pointed = pointedCell?.[places.isTurned ? 1 - axis : axis];
    lines.forEach((centre, line) => {
      const middle = origin[axis] + centre * tiles.pixels;
      if (line % every || middle < ruler || middle > length + ruler) return;
      Object.assign(pen, line === pointed ? bold : plain);
      pen.fillText(line, ...(axis ? [middle, ruler / 2] : [ruler / 2, middle]));
    });
  });
  if (!places.isTurned) return;
  Object.assign(pen, bold, { font: `700 ${8.5 * devicePixelRatio}px ${tiles.font}` });
  pen.fillText("row›", ruler * 0.55, ruler * 0.3);
  pen.fillText("col", ruler * 0.4, ruler * 0.8);
}

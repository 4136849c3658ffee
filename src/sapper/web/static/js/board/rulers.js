// The numbers of the rows and columns, along two edges of whatever is in view.

export const RULER = 22;

/** A span has the `first` line in view, the `end` past the last, and `at(line)` in pixels. */
export function drawRulers(pen, tiles, spans, pointedCell) {
  const ruler = Math.round(RULER * devicePixelRatio);
  pen.fillStyle = tiles.colour("card");
  pen.fillRect(0, 0, pen.canvas.width, ruler);
  pen.fillRect(0, 0, ruler, pen.canvas.height);
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  const every = [1, 2, 5, 10, 20].find((lines) => lines * tiles.pixels >= 18 * devicePixelRatio);
  const [plain, bold] = [400, 700].map((weight) => ({
    font: `${weight} ${10.5 * devicePixelRatio}px ${tiles.font}`,
    fillStyle: tiles.colour(weight === 400 ? "muted" : "accent"),
  }));
  spans.forEach(({ first, end, at }, axis) => {
    for (let line = first; line < end; line++) {
      const middle = at(line) + tiles.pixels / 2;
      if (line % every || middle < ruler) continue;
      Object.assign(pen, line === pointedCell?.[axis] ? bold : plain);
      pen.fillText(line, ...(axis ? [middle, ruler / 2] : [ruler / 2, middle]));
    }
  });
}

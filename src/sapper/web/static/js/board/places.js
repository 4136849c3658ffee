// @ts-check
// Where each cell of a board is drawn. A cell is its index here, and a point is `[down, across]`.

import { HOLE } from "./grid.js";
import { Outline } from "./outline.js";

/**
 * @typedef {import("./grid.js").Grid} Grid
 * @typedef {number[][]} Box Its top and bottom, then its left and right.
 * @typedef {object} Drawing As the route `shape` gives it, in `[x, y]`.
 * @property {number[]} extent
 * @property {number[][]} centres
 * @property {number[][][]} outlines
 * @property {number[]} outline_of
 */

export class Places {
  #grid;
  #drawing;
  #outlines;
  #exists;
  #reach;
  /** @type {Places} */
  #turned;

  /**
   * @param {Grid} grid
   * @param {Drawing} drawing
   * @param {boolean} inLines Whether the cells stand in their rows and columns, as a graph's do not.
   * @param {boolean} isTurned Whether the rows run down the screen, and the columns across it.
   */
  constructor(grid, drawing, inLines, isTurned = false) {
    this.#grid = grid;
    this.#drawing = drawing;
    this.inLines = inLines;
    this.isTurned = isTurned;
    const axes = isTurned ? [0, 1] : [1, 0];
    this.extent = axes.map((axis) => drawing.extent[axis]);
    this.centres = axes.map((axis) => Float64Array.from(drawing.centres, (centre) => centre[axis]));
    this.#outlines = drawing.outlines.map((corners, id) => new Outline(isTurned ? mirrored(corners) : corners, id));
    this.#exists = Uint8Array.from(grid.symbols, (symbol) => Number(symbol !== HOLE));
    this.#reach = Math.max(...this.#outlines.flatMap(({ reach }) => reach));
  }

  /** @returns {Places} */
  get turned() {
    return (this.#turned ??= new Places(this.#grid, this.#drawing, this.inLines, true));
  }

  /** @param {number} index */
  outline(index) {
    return this.#outlines[this.#drawing.outline_of[index]];
  }

  /**
   * Visits each cell that may reach into a box.
   * @param {Box} box
   * @param {(index: number, outline: Outline) => void} visit
   */
  eachIn(box, visit) {
    const [[top, bottom], [left, right]] = box.map(([first, end]) => [first - this.#reach, end + this.#reach]);
    const [[downs, acrosses], exists] = [this.centres, this.#exists];
    const [outlines, outlineOf] = [this.#outlines, this.#drawing.outline_of];
    for (let index = 0; index < exists.length; index++) {
      if (downs[index] < top || downs[index] > bottom) continue;
      if (acrosses[index] < left || acrosses[index] > right) continue;
      if (exists[index]) visit(index, outlines[outlineOf[index]]);
    }
  }

  /**
   * The cell at a point, or -1.
   * @param {number[]} point
   */
  at([down, across]) {
    let found = -1;
    this.eachIn([[down, down], [across, across]], (index, outline) => {
      if (outline.holds(across - this.centres[1][index], down - this.centres[0][index])) found = index;
    });
    return found;
  }

  /**
   * @param {number} one
   * @param {number} other
   */
  distance(one, other) {
    return Math.hypot(...this.#offset(one, other));
  }

  /**
   * The cells on a straight line, with both of its ends.
   * @param {number} from
   * @param {number} to
   */
  between(from, to) {
    const offset = this.#offset(from, to);
    const steps = Math.ceil(Math.max(...offset.map(Math.abs)) / this.outline(from).width);
    /** @param {number} step */
    const point = (step) => this.centres.map((line, axis) => line[from] + (offset[axis] * step) / steps);
    const inner = Array.from({ length: steps - 1 }, (_, step) => this.at(point(step + 1)));
    return [from, ...inner.filter((index) => index >= 0), to];
  }

  /**
   * The cells with a margin of one more, as far as the board goes.
   * @param {number[]} cells
   * @returns {Box}
   */
  boxAround(cells) {
    return this.centres.map((line, axis) => {
      const sorted = Float64Array.from(cells, (index) => line[index]).sort();
      return [Math.max(sorted[0] - 1.5, 0), Math.min(sorted[sorted.length - 1] + 1.5, this.extent[axis])];
    });
  }

  /**
   * Where the rows or the columns are that are counted down the screen (0) or across it (1).
   * @param {number} axis
   */
  lines(axis) {
    const { width, height } = this.#grid;
    const [length, stride] = Boolean(axis) === this.isTurned ? [height, width] : [width, 1];
    // Two cells, since a line of triangles is a zigzag of centres.
    const beside = Math.min(stride === 1 ? 0 : 1, width - 1);
    const line = this.centres[axis];
    return Array.from({ length }, (_, at) => (line[at * stride] + line[at * stride + beside]) / 2);
  }

  /**
   * What is drawn above a square, to its right, below it and to its left. Null for any other cell.
   * @param {number} index
   */
  besideSquare(index) {
    if (!this.inLines || !this.outline(index).isSquare) return null;
    return [[-1, 0], [0, 1], [1, 0], [0, -1]].map((way) => this.#inLine(index, way));
  }

  /**
   * The cell that an arrow key leads to after so many steps, or the last on the way.
   * @param {number} from
   * @param {number[]} way One step down and across the screen.
   * @param {number} steps
   */
  towards(from, way, steps) {
    let [reached, left] = [from, steps];
    for (let at = from; left > 0; ) {
      at = this.inLines ? this.#inLine(at, way) : this.#nearest(at, way);
      if (at < 0) break;
      if (this.#exists[at]) [reached, left] = [at, left - 1];
    }
    return reached;
  }

  /**
   * @param {number} from
   * @param {number} step 1 for the next cell, or -1 for the one before.
   */
  nextInOrder(from, step) {
    let at = from + step;
    while (this.#exists[at] === 0) at += step;
    return this.#exists[at] ? at : from;
  }

  /** @type {(from: number, to: number) => number[]} */
  #offset(from, to) {
    return this.centres.map((line) => line[to] - line[from]);
  }

  /** @type {(from: number, way: number[]) => number} */
  #inLine(from, way) {
    const { width, height } = this.#grid;
    const [row, column] = this.#grid.cell(from).map((line, axis) => line + way[this.isTurned ? 1 - axis : axis]);
    return row >= 0 && row < height && column >= 0 && column < width ? row * width + column : -1;
  }

  /** @type {(from: number, way: number[]) => number} */
  #nearest(from, [down, across]) {
    let [best, least] = [-1, Infinity];
    for (const index of this.#exists.keys()) {
      const [y, x] = this.#offset(from, index);
      const [ahead, aside] = [y * down + x * across, Math.abs(x * down + y * across)];
      const cost = ahead + 2 * aside;
      if (ahead > aside / 2 && cost < least) [best, least] = [index, cost];
    }
    return best;
  }
}

/**
 * With x and y changed over. The corners keep their first, and their direction.
 * @param {number[][]} corners
 */
function mirrored([first, ...rest]) {
  return [first, ...rest.reverse()].map(([x, y]) => [y, x]);
}

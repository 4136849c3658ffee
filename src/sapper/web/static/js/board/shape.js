// @ts-check
// A topology as the engine describes it: which cells are neighbours, and where each is drawn.

import { Refusal, call } from "../api.js";
import { SQUARE } from "./outline.js";
import { Places } from "./places.js";

/** @typedef {import("./grid.js").Grid} Grid */

const SHAPES_KEPT = 6;

/** @type {Map<string, Shape>} The latest last. */
const known = new Map();

/** Until it is `ready` no cell has a neighbour, and only plain squares have their `places`. */
class Shape {
  /** @type {Places} */
  places = null;
  wrap = false;
  showsLinks = false;
  mostNeighbours = 8;
  /** @type {number[][]} */
  #steps = [];
  /** @type {number[]} */
  #stepsOf = [];

  /**
   * @param {Grid} grid
   * @param {string} spec
   */
  constructor(grid, spec) {
    this.grid = grid;
    this.spec = spec;
    // So the usual board is on the screen before the engine has loaded.
    if (grid.isPlain) this.places = new Places(grid, squares(grid), true);
    this.ready = this.#ask();
  }

  /**
   * What to add to a cell's index to get each of its neighbours.
   * @param {number} index
   */
  steps(index) {
    return this.#steps[this.#stepsOf[index]] ?? [];
  }

  /** @param {number} index */
  neighbours(index) {
    return this.steps(index).map((step) => index + step);
  }

  async #ask() {
    try {
      const reply = await call("shape", { spec: this.spec });
      [this.#steps, this.#stepsOf] = [reply.steps, reply.steps_of];
      [this.wrap, this.showsLinks, this.mostNeighbours] = [reply.wrap, reply.shows_links, reply.most_neighbours];
      this.places ??= new Places(this.grid, reply.drawing, reply.in_lines);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The game or the analysis on an impossible shape is refused too, and says why.
      if (error.kind !== "InvalidSpec") known.delete(this.spec);
    }
  }
}

/** @param {Grid} grid */
export function shapeOf(grid) {
  const { spec } = grid.but({ mines: 0 });
  const shape = known.get(spec) ?? new Shape(grid, spec);
  known.delete(spec);
  known.set(spec, shape);
  if (known.size > SHAPES_KEPT) known.delete(known.keys().next().value);
  return shape;
}

/** @param {Grid} grid */
function squares({ width, height }) {
  const length = width * height;
  return {
    extent: [width, height],
    centres: Array.from({ length }, (_, index) => [(index % width) + 0.5, Math.floor(index / width) + 0.5]),
    outlines: [SQUARE.corners],
    outline_of: Array(length).fill(0),
  };
}

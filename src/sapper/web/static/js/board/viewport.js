// The part of a board that is in view: its zoom, its scrolling and its canvas.

import { element } from "../dom.js";
import { RULER, drawRulers } from "./rulers.js";
import { Tiles } from "./tiles.js";

// The sizes of a cell. A board that would fit only below TOLERABLE scrolls, at COMFORTABLE.
const [SMALLEST, LARGEST_FIT, LARGEST] = [2, 56, 80];
const [TOLERABLE, COMFORTABLE] = matchMedia("(pointer: coarse)").matches ? [20, 32] : [16, 22];

/**
 * A point on the board is `[row, column]`, with fractions. A place on the screen has `clientX` and
 * `clientY`, as an event does. Fires "move" when what is in view must be drawn again.
 */
export class Viewport extends EventTarget {
  #frame;
  #canvas = element("canvas");
  #pen = this.#canvas.getContext("2d", { alpha: false });
  #sheet;
  #grid = null;
  #chosenSize = null;
  /** The cells that must stay in view, and the smaller size that this takes, if any. */
  #lit = null;
  #litSize = null;
  #tiles;
  #shown = [];
  #origin = "";

  constructor(frame) {
    super();
    this.#frame = frame;
    this.cells = element("div", { className: "cells" });
    this.#sheet = element("div", { className: "sheet" }, this.#canvas, this.cells);
    this.scroller = element("div", { className: "board" }, this.#sheet);
    this.scroller.onscroll = () => this.dispatchEvent(new Event("move"));
    frame.append(this.scroller);
    const refit = () => {
      this.#layOut();
      this.#showLit();
    };
    new ResizeObserver(refit).observe(frame);
    addEventListener("resize", refit);
    document.addEventListener("theme", () => this.#layOut());
  }

  get size() {
    return this.#tiles.pixels / devicePixelRatio;
  }

  get fittingSize() {
    const { clientWidth, clientHeight } = this.#frame;
    const across = (clientWidth - RULER - 1) / this.#grid.width;
    return Math.min(across, (clientHeight - RULER - 1) / this.#grid.height, LARGEST_FIT);
  }

  /** The top left point in view, and the canvas's size on the screen. Null until it is laid out. */
  get view() {
    if (!this.#tiles) return null;
    const { scrollTop, scrollLeft } = this.scroller;
    const { width, height } = this.#canvas.getBoundingClientRect();
    return { corner: [scrollTop / this.size, scrollLeft / this.size], width, height };
  }

  get middle() {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    return { clientX: left + (width + RULER) / 2, clientY: top + (height + RULER) / 2 };
  }

  /** Returns whether the size differs from the last. */
  setSize(grid) {
    if (grid.width === this.#grid?.width && grid.height === this.#grid.height) return false;
    this.#grid = grid;
    this.#chosenSize = this.#lit = this.#litSize = null;
    Object.assign(this.cells.dataset, { width: grid.width, height: grid.height });
    this.#layOut();
    this.scroller.scrollTo(0, 0);
    return true;
  }

  pointAt({ clientX, clientY }) {
    const { left, top } = this.cells.getBoundingClientRect();
    return [(clientY - top) / this.size, (clientX - left) / this.size];
  }

  /** The cell at a place, or null. */
  cellAt(place) {
    if (!this.#tiles) return null;
    const view = this.#canvas.getBoundingClientRect();
    const [x, y] = [place.clientX - view.left, place.clientY - view.top];
    if (x < RULER || y < RULER || x >= view.width || y >= view.height) return null;
    const cell = this.pointAt(place).map(Math.floor);
    return this.#grid.has(cell) ? cell : null;
  }

  /** The user's own move: puts a point of the board at a place, with cells of the given size. */
  hold(point, place, size) {
    this.#lit = null;
    if (size) {
      this.#chosenSize = Math.min(Math.max(size, SMALLEST), LARGEST);
      this.#litSize = null;
      this.#rescale();
    }
    this.#scrollTo(point, place);
  }

  /** Scrolls, if need be, so that a cell and its neighbours are in view. */
  bringIntoView(cell) {
    this.#lit = null;
    if (this.#tiles) this.#scrollToBox(this.#boxAround([cell]));
  }

  /**
   * Shows all of `cells` and their neighbours, zooming out if need be. If that would take cells
   * under `smallest`, it shows the middle one of the list instead.
   */
  reveal(cells, smallest = 1) {
    this.#lit = cells.length ? { cells, smallest } : null;
    this.#showLit();
  }

  /** Goes back to the zoom from before `reveal`, around a cell. */
  relax(cell) {
    if (this.#litSize) this.reveal([cell]);
    this.#lit = null;
  }

  /** Draws the cells in view whose tile, from `tileOf(tiles, index)`, has changed. */
  draw(tileOf, pointedCell) {
    if (!this.#tiles) return;
    const { width, height } = this.#grid;
    const step = this.#tiles.pixels;
    const ruler = Math.round(RULER * devicePixelRatio);
    const span = (scroll, pixels, cells) => {
      const offset = Math.max(0, Math.round(scroll * devicePixelRatio));
      const end = Math.min(cells, Math.ceil((offset + pixels - ruler) / step));
      return { first: Math.floor(offset / step), end, at: (line) => ruler + line * step - offset };
    };
    const rows = span(this.scroller.scrollTop, this.#canvas.height, height);
    const columns = span(this.scroller.scrollLeft, this.#canvas.width, width);
    const origin = `${rows.at(0)},${columns.at(0)}`;
    if (origin !== this.#origin) this.#shown = new Array(width * height);
    this.#origin = origin;
    for (let row = rows.first; row < rows.end; row++) {
      for (let column = columns.first; column < columns.end; column++) {
        const index = row * width + column;
        const tile = tileOf(this.#tiles, index);
        if (tile !== this.#shown[index]) this.#pen.drawImage(tile, columns.at(column), rows.at(row));
        this.#shown[index] = tile;
      }
    }
    drawRulers(this.#pen, this.#tiles, [rows, columns], pointedCell);
  }

  /** For rows and for columns: the first line, and the one past the last. */
  #boxAround(cells) {
    return [this.#grid.height, this.#grid.width].map((length, axis) => {
      const lines = cells.map((cell) => cell[axis]).sort((a, b) => a - b);
      return [Math.max(lines[0] - 1, 0), Math.min(lines.at(-1) + 2, length)];
    });
  }

  get #room() {
    return [this.scroller.clientHeight - RULER, this.scroller.clientWidth - RULER];
  }

  #showLit() {
    if (!this.#lit || !this.#frame.clientWidth) return;
    const { cells, smallest } = this.#lit;
    const box = this.#boxAround(cells);
    const fitting = Math.min(...box.map(([first, end], axis) => this.#room[axis] / (end - first)));
    const fits = fitting >= smallest;
    this.#litSize = fits && fitting < this.#usualSize ? fitting : null;
    this.#rescale();
    this.#scrollToBox(fits ? box : this.#boxAround([cells[Math.floor(cells.length / 2)]]));
  }

  #scrollToBox(box) {
    const scrolled = [this.scroller.scrollTop, this.scroller.scrollLeft];
    const [top, left] = box.map((lines, axis) => {
      const [start, end] = lines.map((line) => line * this.size);
      const seen = start >= scrolled[axis] - 1 && end <= scrolled[axis] + this.#room[axis] + 1;
      return seen ? scrolled[axis] : (start + end - this.#room[axis]) / 2;
    });
    this.scroller.scrollTo(left, top);
  }

  #scrollTo(point, place) {
    const [down, right] = this.pointAt(place).map((now, axis) => (point[axis] - now) * this.size);
    this.scroller.scrollBy(right, down);
  }

  get #usualSize() {
    return this.#chosenSize ?? (this.fittingSize < TOLERABLE ? COMFORTABLE : this.fittingSize);
  }

  get #wantedPixels() {
    return Math.floor((this.#litSize ?? this.#usualSize) * devicePixelRatio);
  }

  #rescale() {
    if (this.#wantedPixels !== this.#tiles?.pixels) this.#layOut();
  }

  #layOut() {
    if (!this.#grid || !this.#frame.clientWidth) return;
    this.#tiles = new Tiles(this.#wantedPixels);
    const [width, height] = [this.#grid.width * this.size, this.#grid.height * this.size];
    resize(this.#canvas, 0, 0); // Or its old size could keep a scroll bar that is not needed.
    resize(this.cells, width, height);
    resize(this.#sheet, width + RULER, height + RULER);
    const view = [
      Math.min(this.scroller.clientWidth, width + RULER),
      Math.min(this.scroller.clientHeight, height + RULER),
    ].map((length) => Math.floor(length * devicePixelRatio));
    [this.#canvas.width, this.#canvas.height] = view;
    resize(this.#canvas, ...view.map((pixels) => pixels / devicePixelRatio));
    this.#origin = "";
    this.dispatchEvent(new Event("move"));
  }
}

function resize(target, width, height) {
  Object.assign(target.style, { width: `${width}px`, height: `${height}px` });
}

// The part of a board that is in view: its zoom, its scrolling, its rulers and its canvas.

import { element, iconButton } from "./dom.js";
import { Tiles } from "./tiles.js";

const RULER = 22;
const [SMALLEST, LARGEST_FIT, LARGEST] = [2, 52, 80];
// Rather than shrink its cells below this, a board scrolls.
const COMFORTABLE = matchMedia("(pointer: coarse)").matches ? 32 : 22;

export class Viewport {
  #frame;
  #onChange;
  #canvas = element("canvas");
  #pen = this.#canvas.getContext("2d", { alpha: false });
  #sheet;
  #grid = null;
  #zoom = null;
  #tiles;
  #shown = [];
  #origin = "";

  /** `onChange` is called when what is in view must be drawn again. */
  constructor(frame, onChange) {
    this.#frame = frame;
    this.#onChange = onChange;
    this.cells = element("div", { className: "cells" });
    this.#sheet = element("div", { className: "sheet" }, this.#canvas, this.cells);
    this.scroller = element("div", { className: "board", onscroll: onChange }, this.#sheet);
    frame.append(this.scroller);
    this.#addZoomButtons(frame.parentElement.querySelector(".zoom"));
    new ResizeObserver(() => requestAnimationFrame(() => this.#layOut())).observe(frame);
    addEventListener("resize", () => this.#layOut());
    document.addEventListener("theme", () => this.#layOut());
  }

  /** Returns whether the size differs from the last. */
  setSize(grid) {
    if (grid.width === this.#grid?.width && grid.height === this.#grid.height) return false;
    this.#grid = grid;
    this.#zoom = null;
    Object.assign(this.cells.dataset, { width: grid.width, height: grid.height });
    this.#layOut();
    this.scroller.scrollTo(0, 0);
    return true;
  }

  /** The cell under a pointer, or null. */
  cellAt({ clientX, clientY }) {
    if (!this.#grid) return null;
    const view = this.#canvas.getBoundingClientRect();
    const [x, y] = [clientX - view.left, clientY - view.top];
    if (x < RULER || y < RULER || x >= view.width || y >= view.height) return null;
    const { left, top } = this.cells.getBoundingClientRect();
    const cell = [clientY - top, clientX - left].map((offset) => Math.floor(offset / this.#size));
    return this.#grid.has(cell) ? cell : null;
  }

  /** Scrolls, if need be, so that a cell and its neighbours are in view. */
  bringIntoView([row, column]) {
    if (!this.#tiles) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.scroller;
    const place = (index, scroll, length) => {
      const [start, room] = [index * this.#size, length - RULER - this.#size];
      const seen = start - this.#size >= scroll && start + this.#size <= scroll + room;
      return seen ? scroll : start - room / 2;
    };
    this.scroller.scrollTo(
      place(column, scrollLeft, clientWidth),
      place(row, scrollTop, clientHeight),
    );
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
    this.#drawRulers(ruler, [rows, columns], pointedCell);
  }

  get #size() {
    return this.#tiles.pixels / devicePixelRatio;
  }

  #drawRulers(ruler, spans, pointedCell) {
    const [pen, tiles] = [this.#pen, this.#tiles];
    pen.fillStyle = tiles.colour("card");
    pen.fillRect(0, 0, this.#canvas.width, ruler);
    pen.fillRect(0, 0, ruler, this.#canvas.height);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
    const every = [1, 2, 5, 10, 20].find((lines) => lines * this.#size >= 20);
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

  #fittingSize() {
    const room = parseFloat(getComputedStyle(this.scroller).maxHeight);
    const across = (this.#frame.clientWidth - RULER - 1) / this.#grid.width;
    return Math.min(across, (room - RULER - 1) / this.#grid.height, LARGEST_FIT);
  }

  #layOut() {
    if (!this.#grid || !this.#frame.clientWidth) return;
    const size = this.#zoom ?? Math.max(this.#fittingSize(), COMFORTABLE);
    this.#tiles = new Tiles(Math.floor(size * devicePixelRatio));
    const [width, height] = [this.#grid.width * this.#size, this.#grid.height * this.#size];
    resize(this.cells, width, height);
    resize(this.#sheet, width + RULER, height + RULER);
    const view = [
      Math.min(this.scroller.clientWidth, width + RULER),
      Math.min(this.scroller.clientHeight, height + RULER),
    ].map((length) => Math.floor(length * devicePixelRatio));
    [this.#canvas.width, this.#canvas.height] = view;
    resize(this.#canvas, ...view.map((pixels) => pixels / devicePixelRatio));
    this.#origin = "";
    this.#onChange();
  }

  /** Zooms about the middle of the view. */
  #zoomTo(size) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.scroller;
    const before = this.#size;
    this.#zoom = Math.min(Math.max(size, SMALLEST), LARGEST);
    this.#layOut();
    const growth = this.#size / before;
    this.scroller.scrollTo(
      (scrollLeft + clientWidth / 2) * growth - this.scroller.clientWidth / 2,
      (scrollTop + clientHeight / 2) * growth - this.scroller.clientHeight / 2,
    );
  }

  #addZoomButtons(parent) {
    const out = iconButton("minus", "Zoom out", () => this.#zoomTo(this.#size / 1.2));
    const fit = iconButton("fit", "Fit the board", () => this.#zoomTo(this.#fittingSize()));
    const closer = iconButton("plus", "Zoom in", () => this.#zoomTo(this.#size * 1.2 + 1));
    out.dataset.key = "-";
    closer.dataset.key = "+";
    parent.append(out, fit, closer);
  }
}

function resize(target, width, height) {
  Object.assign(target.style, { width: `${width}px`, height: `${height}px` });
}

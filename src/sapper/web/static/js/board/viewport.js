// The part of a board that is in view: its zoom, its scrolling and its canvas.

import { element } from "../dom.js";
import { tab } from "../store.js";
import { SIDES } from "./grid.js";
import { RULER, drawRulers } from "./rulers.js";
import { Tiles } from "./tiles.js";

// The sizes of a cell. A board that would fit only below TOLERABLE scrolls, at COMFORTABLE.
const [SMALLEST, LARGEST_FIT, LARGEST] = [2, 56, 80];
const [TOLERABLE, COMFORTABLE] = matchMedia("(pointer: coarse)").matches ? [20, 32] : [16, 22];
// A board that is nearly square gains too little by being turned.
const WIDE = 1.2;
const UPRIGHT_PHONE = matchMedia("(max-width: 700px) and (orientation: portrait)");

/**
 * A point on the board is `[down, across]`, in cells. A place on the screen has `clientX` and
 * `clientY`, as an event does. Fires "move" when what is in view must be drawn again, and "turn"
 * when the cells have other `places`.
 */
export class Viewport extends EventTarget {
  /** Where the cells are drawn. Null until the engine has said so. */
  places = null;
  #frame;
  #mayTurn;
  /** The zoom and the corner from before a reload, until they are used. */
  #kept;
  #isResumed = false;
  #signs = SIDES.map((side) => element("i", { className: `more more-${side}`, hidden: true }));
  /** It has no size until there is a board, since an opaque canvas starts out black. */
  #canvas = element("canvas", { width: 0, height: 0 });
  #pen = this.#canvas.getContext("2d", { alpha: false });
  #sheet;
  #shape = null;
  #chosenSize = null;
  /** The cells that must stay in view, and the smaller size that this takes, if any. */
  #lit = null;
  #litSize = null;
  /** The cell to bring into view once the board can be drawn. */
  #awaited = null;
  #tiles;
  #shown = [];
  #origin = "";

  constructor(frame, mayTurn) {
    super();
    this.#mayTurn = mayTurn;
    this.#kept = tab.get(`view.${frame.id}`);
    this.#frame = frame;
    this.cells = element("div", { className: "cells" });
    this.#sheet = element("div", { className: "sheet" }, this.#canvas, this.cells);
    this.scroller = element("div", { className: "board" }, this.#sheet);
    this.scroller.onscroll = () => this.dispatchEvent(new Event("move"));
    frame.append(this.scroller, ...this.#signs);
    new ResizeObserver(() => this.#refit()).observe(frame);
    addEventListener("resize", () => this.#refit());
    document.addEventListener("theme", () => this.#layOut());
    // A phone may drop a page that is out of sight with no other warning.
    document.addEventListener("visibilitychange", () => this.#keep());
    addEventListener("pagehide", () => this.#keep());
  }

  get size() {
    return this.#tiles.pixels / devicePixelRatio;
  }

  get fittingSize() {
    return Math.min(...this.#fittingSizes, LARGEST_FIT);
  }

  /** The sizes at which the board's height fits, and its width. */
  get #fittingSizes() {
    const room = [this.#frame.clientHeight, this.#frame.clientWidth];
    return this.places.extent.map((length, axis) => (room[axis] - RULER - 1) / length);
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

  setShape(shape) {
    this.#shape = shape;
    this.places = this.#tiles = this.#chosenSize = this.#lit = this.#litSize = this.#awaited = null;
    this.#isResumed = this.#kept?.spec === shape.spec;
    if (this.#isResumed) this.#chosenSize = this.#kept.size;
    else this.#kept = null;
    for (const part of [this.#sheet, ...this.#signs]) part.hidden = true;
    this.scroller.scrollTo(0, 0);
    this.#layOut();
    if (shape.places) return;
    this.dispatchEvent(new Event("move"));
    shape.ready.then(() => shape === this.#shape && this.#refit());
  }

  /** Whether the view is the one from before a reload. It says so only once. */
  takeResumed() {
    const was = this.#isResumed;
    this.#isResumed = false;
    return was;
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
    const index = this.places.at(this.pointAt(place));
    return index < 0 ? null : this.#shape.grid.cell(index);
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
    this.#awaited = this.#tiles ? null : cell;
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

  /** Draws the cells in view whose tile, from `tileOf(tiles, index, outline)`, has changed. */
  draw(tileOf, pointedCell) {
    if (!this.#tiles) return;
    const { places } = this;
    const step = this.#tiles.pixels;
    const ruler = Math.round(RULER * devicePixelRatio);
    const { scrollTop, scrollLeft } = this.scroller;
    const offsets = [scrollTop, scrollLeft].map((scroll) => Math.max(0, Math.round(scroll * devicePixelRatio)));
    const lengths = [this.#canvas.height, this.#canvas.width];
    const box = offsets.map((offset, axis) => [offset / step, (offset + lengths[axis] - ruler) / step]);
    const origin = offsets.map((offset) => ruler - offset);
    if (String(origin) !== this.#origin) this.#clear(origin);
    const [[top, left], [downs, acrosses]] = [origin, places.centres];
    const [tiles, shown] = [this.#tiles, this.#shown];
    places.eachIn(box, (index, outline) => {
      const tile = tileOf(tiles, index, outline);
      if (tile === shown[index]) return;
      shown[index] = tile;
      const x = Math.round(left + acrosses[index] * step - tile.width / 2);
      this.#pen.drawImage(tile, x, Math.round(top + downs[index] * step - tile.height / 2));
    });
    drawRulers(this.#pen, this.#tiles, places, origin, pointedCell);
    const [[above, below], [before, after]] = box;
    const unseen = [above, places.extent[1] - after, places.extent[0] - below, before];
    this.#signs.forEach((sign, side) => (sign.hidden = unseen[side] < 0.3));
  }

  /** Leaves the canvas with no cell on it, but with the links of a graph that shows them. */
  #clear(origin) {
    const [pen, tiles, { centres }] = [this.#pen, this.#tiles, this.places];
    this.#origin = String(origin);
    this.#shown = new Array(centres[0].length);
    pen.fillStyle = tiles.colour("card");
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
    if (!this.#shape.showsLinks) return;
    const at = (index) => [1, 0].map((axis) => origin[axis] + centres[axis][index] * tiles.pixels);
    pen.beginPath();
    for (const index of centres[0].keys()) {
      for (const other of this.#shape.neighbours(index)) {
        pen.moveTo(...at(index));
        pen.lineTo(...at(other));
      }
    }
    Object.assign(pen, { strokeStyle: tiles.colour("muted"), lineWidth: devicePixelRatio }).stroke();
  }

  #boxAround(cells) {
    return this.places.boxAround(cells.map((cell) => this.#shape.grid.index(cell)));
  }

  #keep() {
    if (!this.#tiles || !this.#frame.clientWidth) return;
    tab.set(`view.${this.#frame.id}`, { spec: this.#shape.spec, size: this.#chosenSize, corner: this.view.corner });
  }

  #refit() {
    this.#layOut();
    if (this.#awaited && !this.#lit) this.bringIntoView(this.#awaited);
    this.#showLit();
  }

  get #room() {
    return [this.scroller.clientHeight - RULER, this.scroller.clientWidth - RULER];
  }

  #showLit() {
    if (!this.#lit || !this.#tiles || !this.#frame.clientWidth) return;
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
    if (this.#chosenSize) return this.#chosenSize;
    if (this.fittingSize >= TOLERABLE) return this.fittingSize;
    // It is easier to scroll in one direction than in two.
    const [, across] = this.#fittingSizes;
    return across < TOLERABLE ? COMFORTABLE : Math.min(across, COMFORTABLE);
  }

  get #wantedPixels() {
    return Math.floor((this.#litSize ?? this.#usualSize) * devicePixelRatio);
  }

  #rescale() {
    if (this.#wantedPixels !== this.#tiles?.pixels) this.#layOut();
  }

  #place() {
    const { places: upright, grid, wrap } = this.#shape;
    const [height, width] = upright.extent;
    const isTooWide = width > WIDE * height && (this.#frame.clientWidth - RULER) / width < COMFORTABLE;
    const isTurned = this.#mayTurn && UPRIGHT_PHONE.matches && isTooWide;
    const places = isTurned ? upright.turned : upright;
    if (places === this.places) return;
    this.places = places;
    Object.assign(this.cells.dataset, { width: grid.width, height: grid.height, turned: isTurned, wrap });
    this.dispatchEvent(new Event("turn"));
  }

  #layOut() {
    if (!this.#shape?.places || !this.#frame.clientWidth) return;
    this.#place();
    this.#sheet.hidden = false;
    this.#tiles = new Tiles(this.#wantedPixels);
    const [height, width] = this.places.extent.map((length) => length * this.size);
    resize(this.#canvas, 0, 0); // Or its old size could keep a scroll bar that is not needed.
    resize(this.cells, width, height);
    resize(this.#sheet, width + RULER, height + RULER);
    const view = [
      Math.min(this.scroller.clientWidth, width + RULER),
      Math.min(this.scroller.clientHeight, height + RULER),
    ].map((length) => Math.floor(length * devicePixelRatio));
    [this.#canvas.width, this.#canvas.height] = view;
    resize(this.#canvas, ...view.map((pixels) => pixels / devicePixelRatio));
    const spare = [this.scroller.clientWidth - width - RULER, this.scroller.clientHeight - height - RULER];
    const [across, down] = spare.map((length) => `${Math.max(length, 0) / 2}px`);
    for (const sign of this.#signs) sign.style.margin = `${down} ${across}`;
    if (this.#kept) this.scroller.scrollTo(...this.#kept.corner.map((line) => line * this.size).reverse());
    this.#kept = null;
    this.#origin = "";
    this.dispatchEvent(new Event("move"));
  }
}

function resize(target, width, height) {
  Object.assign(target.style, { width: `${width}px`, height: `${height}px` });
}

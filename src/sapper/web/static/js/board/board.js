// A position on the screen, under layers of marks, with a cursor that a screen reader can follow.

import { element } from "../dom.js";
import { cellName, percent } from "../words.js";
import { MARKED_SAFE, NUMBERS } from "./grid.js";
import { shapeOf } from "./shape.js";
import { LID_FRAMES, MARK } from "./tiles.js";
import { Viewport } from "./viewport.js";

const LID_FRAME_MS = 16;
const RIPPLE_MS_A_CELL = 10;
const LONGEST_RIPPLE_MS = 120;
const SMALLEST_LEGIBLE = 15;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

const SPOKEN = {
  safe: "proven safe",
  mine: "proven mine",
  ifSafe: "safe only if the assumptions hold",
  ifMine: "a mine only if the assumptions hold",
  wrong: "wrong flag",
  best: "best move",
  played: "the move played",
  clue: "clue",
  clash: "clashes",
  doubtful: "to be checked",
  area: "look here",
  bomb: "mine",
  exploded: "exploded",
  start: "start",
};

const TURNED = { left: "upper", right: "lower", upper: "left", lower: "right", top: "left", bottom: "right" };

export class Board {
  grid = null;
  /** What the engine has said of the grid's topology. */
  shape = null;
  cursor = [0, 0];
  #layers = new Map();
  #marks;
  #chances;
  #groups;
  #lidsGoneAt = new Map();
  #frameRequested = false;
  #pointed = null;
  #voice = element("p", { className: "unseen" });

  /** If it `mayTurn`, a wide board stands upright on an upright phone. */
  constructor(frame, { mayTurn = false } = {}) {
    this.viewport = new Viewport(frame, mayTurn);
    this.viewport.addEventListener("move", () => this.#redraw());
    this.viewport.addEventListener("turn", () => this.mark("shape"));
    this.element = this.viewport.scroller;
    this.element.tabIndex = 0;
    this.element.setAttribute("role", "application");
    this.element.setAttribute("aria-label", "Board. The arrow keys move the cursor.");
    this.#voice.setAttribute("aria-live", "polite");
    frame.append(this.#voice);
  }

  /** With `ripple`, the cells that have opened since the last grid do so outwards from the cursor. */
  show(grid, { ripple = false } = {}) {
    const before = this.grid;
    this.grid = grid;
    this.#marks = null;
    const shape = shapeOf(grid);
    if (shape !== this.shape) {
      this.shape = shape;
      this.viewport.setShape(shape);
      shape.ready.then(() => this.mark("shape"));
      this.cursor = grid.cell(grid.symbols.search(/[^~]/));
      this.#pointed = null;
      this.#layers.clear();
      this.#lidsGoneAt.clear();
    } else if (ripple && !STILL.matches) this.#liftLids(before);
    this.#redraw();
  }

  /** Sets a layer: lists of cells by the name of a mark, and perhaps `groups` and `chances`. */
  mark(layer, marks = {}) {
    this.#layers.set(layer, marks);
    this.#marks = null;
    this.#redraw();
  }

  /** A cell and its neighbours. */
  around(cell) {
    return [cell, ...this.shape.neighbours(this.grid.index(cell)).map((index) => this.grid.cell(index))];
  }

  /** The engine's words, with such names as "the left 2" made true of a board that is turned. */
  asSeen(text) {
    if (!this.viewport.places?.isTurned) return text;
    return text.replace(/\b([Tt]he) (\w+)(?= \d)/g, (_, the, word) => `${the} ${TURNED[word] ?? word}`);
  }

  /** Lights a cell's neighbours. On plain squares everyone knows them. */
  showNeighbours(cell) {
    this.mark("neighbours", cell && !this.grid.isPlain ? { near: this.around(cell).slice(1) } : {});
  }

  /** Moves the cursor. It is drawn only for the keyboard, where a mouse has `hover` instead. */
  pointAt(cell, mark) {
    this.#pointed = cell;
    if (cell) this.cursor = cell;
    this.mark("pointer", cell ? { [mark]: [cell] } : {});
    this.showNeighbours(cell);
  }

  get showsCursor() {
    return Boolean(this.#layers.get("pointer")?.cursor);
  }

  /** Shows a button going down on a cell: on a number, that presses its neighbours. */
  showPressed(cell) {
    this.mark("pressed", { pressed: cell && this.grid.isOpen(cell) ? this.around(cell) : [cell] });
  }

  /** Scrolls to a cell, and to all of `lit` too if given. The cursor is left on the cell. */
  goTo(cell, lit) {
    this.cursor = cell;
    if (this.showsCursor) this.pointAt(cell, "cursor");
    if (lit) this.viewport.reveal([cell, ...lit.filter(Boolean)]);
    else this.viewport.bringIntoView(cell);
  }

  /** Scrolls to where the numbers are: to all of them if they fit, and else to one in their midst. */
  showClues() {
    const clues = this.grid.cellsWith(NUMBERS.slice(1));
    if (this.viewport.takeResumed() || !clues.length) return;
    this.cursor = clues[Math.floor(clues.length / 2)];
    this.viewport.reveal(clues, SMALLEST_LEGIBLE);
  }

  #liftLids(before) {
    const { symbols } = this.grid;
    const { places } = this.viewport;
    if (!places) return;
    const clicked = this.grid.index(this.cursor);
    const now = performance.now();
    for (let index = 0; index < symbols.length; index++) {
      if (before.symbols[index] !== "?" || !NUMBERS.includes(symbols[index])) continue;
      const distance = places.distance(index, clicked);
      const delay = Math.min(distance * RIPPLE_MS_A_CELL, LONGEST_RIPPLE_MS);
      // The cells of a click or a chord show their numbers at once.
      if (distance >= 2) this.#lidsGoneAt.set(index, now + delay + LID_FRAMES * LID_FRAME_MS);
    }
  }

  #redraw() {
    if (this.#frameRequested || !this.grid) return;
    this.#frameRequested = true;
    requestAnimationFrame(() => {
      this.#frameRequested = false;
      this.#draw();
    });
  }

  #draw() {
    if (!this.#marks) this.#flatten();
    const { symbols, width } = this.grid;
    const now = performance.now();
    for (const [index, end] of this.#lidsGoneAt) if (end <= now) this.#lidsGoneAt.delete(index);
    const [marks, groups, lids] = [this.#marks, this.#groups, this.#lidsGoneAt];
    this.viewport.draw((tiles, index, outline) => {
      const chance = this.#chances?.[Math.floor(index / width)]?.[index % width] ?? null;
      const risk = chance === null ? -1 : Math.min(Math.max(Math.round(chance * 100), 1), 99);
      const left = lids.size ? (lids.get(index) ?? now) - now : 0;
      const lid = Math.min(Math.ceil(left / LID_FRAME_MS), LID_FRAMES);
      return tiles.get(symbols[index], marks[index], risk, lid, groups.size ? groups.get(index) : null, outline);
    }, this.#pointed);
    this.#describeCursor();
    if (this.#lidsGoneAt.size) this.#redraw();
  }

  #flatten() {
    this.#marks = new Uint32Array(this.grid.symbols.length);
    this.#chances = null;
    this.#groups = new Map();
    for (const { chances, groups, ...marks } of this.#layers.values()) {
      groups?.forEach((group, order) => this.#outline(group, order));
      this.#chances ??= chances;
      for (const [name, cells] of Object.entries(marks)) {
        for (const cell of cells) {
          if (cell && this.grid.has(cell)) this.#marks[this.grid.index(cell)] |= MARK[name];
        }
      }
    }
    if (this.#chances) this.#markRemoteCells();
  }

  /** On squares, notes which sides of each cell of a group are on its edge: top, right, bottom and left. */
  #outline({ label, cells }, order) {
    const { grid } = this;
    const members = new Set(cells.filter((cell) => !grid.isOpen(cell)).map((cell) => grid.index(cell)));
    for (const index of cells.map((cell) => grid.index(cell))) {
      const edges = this.viewport.places?.besideSquare(index)?.map((other) => !members.has(other));
      this.#groups.set(index, { label, order, edges });
    }
  }

  /** Cells that touch no number all share one risk, and are drawn quietly. */
  #markRemoteCells() {
    const { symbols } = this.grid;
    const near = new Uint8Array(symbols.length);
    for (let index = 0; index < symbols.length; index++) {
      if (!NUMBERS.includes(symbols[index])) continue;
      near[index] = 1;
      for (const step of this.shape.steps(index)) near[index + step] = 1;
    }
    near.forEach((isNear, index) => isNear || (this.#marks[index] |= MARK.remote));
  }

  #describeCursor() {
    const [row, column] = this.cursor;
    const symbol = this.grid.at(this.cursor);
    const marks = this.#marks[this.grid.index(this.cursor)];
    const chance = this.#chances?.[row]?.[column];
    const group = this.#groups.get(this.grid.index(this.cursor));
    const spoken = (name) => (name === "wrong" && symbol === MARKED_SAFE ? "wrong" : SPOKEN[name]);
    const parts = [
      { "?": "covered", F: "flag", N: "unseen", S: "open with no number", [MARKED_SAFE]: "marked safe" }[symbol] ?? NUMBERS.indexOf(symbol),
      ...(group ? [`group ${group.label}`] : []),
      ...Object.keys(SPOKEN).flatMap((name) => (marks & MARK[name] ? spoken(name) : [])),
      ...(chance > 0 && chance < 1 ? [`${percent(chance)} chance of a mine`] : []),
    ];
    const text = `${cellName(this.cursor)}: ${parts.join(", ")}`;
    if (this.#voice.textContent !== text) this.#voice.textContent = text;
    this.viewport.cells.title = chance > 0 && chance < 1 ? text : "";
  }
}

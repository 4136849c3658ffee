// A position on the screen, under layers of marks, with a cursor that a screen reader can follow.

import { element } from "../dom.js";
import { cellName, percent } from "../words.js";
import { around } from "./grid.js";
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

export class Board {
  grid = null;
  cursor = [0, 0];
  #layers = new Map();
  #marks;
  #chances;
  #groups;
  #lidsGoneAt = new Map();
  #frameRequested = false;
  #pointed = null;
  #voice = element("p", { className: "unseen" });

  constructor(frame) {
    this.viewport = new Viewport(frame);
    this.viewport.addEventListener("move", () => this.#redraw());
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
    if (this.viewport.setSize(grid)) {
      this.cursor = [0, 0];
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

  /** Moves the cursor. It is drawn only for the keyboard, where a mouse has `hover` instead. */
  pointAt(cell, mark) {
    this.#pointed = cell;
    if (cell) this.cursor = cell;
    this.mark("pointer", cell ? { [mark]: [cell] } : {});
  }

  get showsCursor() {
    return Boolean(this.#layers.get("pointer")?.cursor);
  }

  /** Shows a button going down on a cell: on a number, that presses its neighbours. */
  showPressed(cell) {
    this.mark("pressed", { pressed: cell && this.grid.isOpen(cell) ? around(cell) : [cell] });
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
    const clues = this.grid.cellsWith("12345678");
    if (!clues.length) return;
    this.cursor = clues[Math.floor(clues.length / 2)];
    this.viewport.reveal(clues, SMALLEST_LEGIBLE);
  }

  #liftLids(before) {
    const { symbols, width } = this.grid;
    const [row, column] = this.cursor;
    const now = performance.now();
    for (let index = 0; index < symbols.length; index++) {
      if (before.symbols[index] !== "?" || symbols[index] > "8") continue;
      const distance = Math.hypot(Math.floor(index / width) - row, (index % width) - column);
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
    this.viewport.draw((tiles, index) => {
      const chance = this.#chances?.[Math.floor(index / width)]?.[index % width] ?? null;
      const risk = chance === null ? -1 : Math.min(Math.max(Math.round(chance * 100), 1), 99);
      const left = (this.#lidsGoneAt.get(index) ?? now) - now;
      const lid = Math.min(Math.ceil(left / LID_FRAME_MS), LID_FRAMES);
      return tiles.get(symbols[index], this.#marks[index], risk, lid, this.#groups.get(index));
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

  /** Notes which sides of each cell of a group are on its edge: top, right, bottom and left. */
  #outline({ label, cells }, order) {
    const members = new Set(cells.filter((cell) => !this.grid.isOpen(cell)).map(String));
    for (const [row, column] of cells) {
      const beside = [[row - 1, column], [row, column + 1], [row + 1, column], [row, column - 1]];
      const edges = beside.map((cell) => !members.has(String(cell)));
      this.#groups.set(this.grid.index([row, column]), { label, order, edges });
    }
  }

  /** Cells that touch no number all share one risk, and are drawn quietly. */
  #markRemoteCells() {
    const { symbols, width, height } = this.grid;
    const near = new Uint8Array(symbols.length);
    for (let index = 0; index < symbols.length; index++) {
      if (symbols[index] > "8") continue;
      const [row, column] = [Math.floor(index / width), index % width];
      const [left, right] = [Math.max(column - 1, 0), Math.min(column + 2, width)];
      for (let line = Math.max(row - 1, 0); line < Math.min(row + 2, height); line++) {
        near.fill(1, line * width + left, line * width + right);
      }
    }
    near.forEach((isNear, index) => isNear || (this.#marks[index] |= MARK.remote));
  }

  #describeCursor() {
    const [row, column] = this.cursor;
    const symbol = this.grid.at(this.cursor);
    const marks = this.#marks[this.grid.index(this.cursor)];
    const chance = this.#chances?.[row]?.[column];
    const group = this.#groups.get(this.grid.index(this.cursor));
    const parts = [
      { "?": "covered", F: "flag", N: "unseen", S: "open with no number" }[symbol] ?? symbol,
      ...(group ? [`group ${group.label}`] : []),
      ...Object.keys(SPOKEN).flatMap((name) => (marks & MARK[name] ? SPOKEN[name] : [])),
      ...(chance > 0 && chance < 1 ? [`${percent(chance)} chance of a mine`] : []),
    ];
    const text = `${cellName(this.cursor)}: ${parts.join(", ")}`;
    if (this.#voice.textContent !== text) this.#voice.textContent = text;
    this.viewport.cells.title = chance > 0 && chance < 1 ? text : "";
  }
}

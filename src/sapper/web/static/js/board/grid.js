// A position in Sapper's text: a header, then one symbol a cell. Immutable.

export const SIDES = ["top", "right", "bottom", "left"];

/** The symbol of each number, from 0 to 16. */
export const NUMBERS = "0123456789ABCDEGH";
export const HOLE = "~";
/** A cell of a puzzle that the player takes to be safe. It is only drawn, and is no part of the text. */
export const MARKED_SAFE = ".";

export class Grid {
  /** `words` name the topology, as in "hex wrap", but for its holes. Only the engine reads them. */
  constructor(width, height, mines, symbols = "?".repeat(width * height), cutOff = [], words = "") {
    this.width = width;
    this.height = height;
    this.mines = mines;
    this.symbols = symbols;
    this.cutOff = cutOff;
    this.words = words;
  }

  static parse(text) {
    const [header, ...rows] = text.split("\n");
    const { size, words } = splitSpec(header.replace(/ (partial|cut-off).*/, ""));
    const [width, height, mines = null] = size.split(/[x/]/).map(Number);
    return new Grid(width, height, mines, rows.join(""), SIDES.filter((side) => header.includes(side)), words);
  }

  /** The board of a spec, before any move. */
  static covered(spec) {
    const { width, height, mines, words } = Grid.parse(spec);
    const symbols = Array(width * height).fill("?");
    for (const [, row, first, last = first] of splitSpec(spec).holes.matchAll(/(\d+),(\d+)(?:-(\d+))?/g)) {
      symbols.fill(HOLE, row * width + Number(first), row * width + Number(last) + 1);
    }
    return new Grid(width, height, mines, symbols.join(""), [], words);
  }

  toString() {
    const holes = this.symbols.includes(HOLE) && "holes";
    const partial = /[NS]/.test(this.symbols) && "partial";
    const cutOff = this.cutOff.length > 0 && `cut-off ${this.cutOff}`;
    return [joined(this.#size, this.words, holes, partial, cutOff), ...this.#rows()].join("\n");
  }

  /** The size, the total and the whole topology. */
  get spec() {
    const run = (row, { 0: { length }, index }) => `${row},${index}${length > 1 ? `-${index + length - 1}` : ""}`;
    const rows = this.symbols.includes(HOLE) ? this.#rows() : [];
    const runs = rows.flatMap((text, row) => [...text.matchAll(/~+/g)].map((match) => run(row, match)));
    return joined(this.#size, this.words, runs.length > 0 && `holes ${runs.join(" ")}`);
  }

  /** Whether it is squares, with no wrap-around and no hole. */
  get isPlain() {
    return !this.words && !this.symbols.includes(HOLE);
  }

  get #size() {
    return `${this.width}x${this.height}${this.mines === null ? "" : `/${this.mines}`}`;
  }

  /** A copy with some of its fields changed. */
  but(changes) {
    const { width, height, mines, symbols, cutOff, words } = { ...this, ...changes };
    return new Grid(width, height, mines, symbols, cutOff, words);
  }

  cell(index) {
    return [Math.floor(index / this.width), index % this.width];
  }

  index([row, column]) {
    return row * this.width + column;
  }

  has([row, column]) {
    return row >= 0 && row < this.height && column >= 0 && column < this.width && this.at([row, column]) !== HOLE;
  }

  at(cell) {
    return this.symbols[this.index(cell)];
  }

  isOpen(cell) {
    return !"?FN~".includes(this.at(cell));
  }

  /** The cells whose symbol is one of `symbols`. */
  cellsWith(symbols) {
    return [...this.symbols].flatMap((symbol, index) => (symbols.includes(symbol) ? [this.cell(index)] : []));
  }

  painted(cells, symbol) {
    const symbols = [...this.symbols];
    for (const cell of cells) symbols[this.index(cell)] = symbol;
    return this.but({ symbols: symbols.join("") });
  }

  /** With these sides cut off or, unless `isCut`, with them as edges. */
  cut(sides, isCut = true) {
    const cutOff = SIDES.filter((side) => (sides.includes(side) ? isCut : this.cutOff.includes(side)));
    return this.but({ cutOff });
  }

  /** This grid laid on the top left of another, whose other cells still show. */
  over(other) {
    const [width, height] = ["width", "height"].map((side) => Math.max(this[side], other[side]));
    const own = this.#rows();
    const under = other.resized(width, height).#rows();
    const rows = under.map((row, at) => (own[at] ? own[at] + row.slice(this.width) : row));
    return this.but({ width, height, symbols: rows.join("") });
  }

  resized(width, height, mines = this.mines) {
    const rows = this.#rows().slice(0, height);
    const symbols = rows.map((row) => row.slice(0, width).padEnd(width, "?")).join("");
    return this.but({ width, height, mines, symbols: symbols.padEnd(width * height, "?") });
  }

  #rows() {
    return this.symbols.match(new RegExp(`.{${this.width}}`, "g"));
  }
}

export const joined = (...words) => words.filter(Boolean).join(" ");

/** "9x9/10 hex wrap holes 0,0" has that `size`, the `words` "hex wrap", and the `holes` "holes 0,0". */
export function splitSpec(spec) {
  const [, size, words, holes = ""] = spec.match(/^(\S+) ?(.*?) ?(holes.*)?$/);
  return { size, words, holes };
}

// A position in Sapper's text: a header, then one symbol a cell. Immutable.

export const SIDES = ["top", "right", "bottom", "left"];

export class Grid {
  constructor(width, height, mines, symbols = "?".repeat(width * height), cutOff = []) {
    this.width = width;
    this.height = height;
    this.mines = mines;
    this.symbols = symbols;
    this.cutOff = cutOff;
  }

  static parse(text) {
    const [header, ...rows] = text.split("\n");
    const [width, height, mines = null] = header.split(" ")[0].split(/[x/]/).map(Number);
    return new Grid(width, height, mines, rows.join(""), SIDES.filter((side) => header.includes(side)));
  }

  toString() {
    const total = this.mines === null ? "" : `/${this.mines}`;
    const partial = /[NS]/.test(this.symbols) ? " partial" : "";
    const cutOff = this.cutOff.length ? ` cut-off ${this.cutOff}` : "";
    return [`${this.width}x${this.height}${total}${partial}${cutOff}`, ...this.#rows()].join("\n");
  }

  index([row, column]) {
    return row * this.width + column;
  }

  has([row, column]) {
    return row >= 0 && row < this.height && column >= 0 && column < this.width;
  }

  at(cell) {
    return this.symbols[this.index(cell)];
  }

  isOpen(cell) {
    return !"?FN".includes(this.at(cell));
  }

  /** The cells whose symbol is one of `symbols`. */
  cellsWith(symbols) {
    const cell = (index) => [Math.floor(index / this.width), index % this.width];
    return [...this.symbols].flatMap((symbol, index) => (symbols.includes(symbol) ? [cell(index)] : []));
  }

  painted(cells, symbol) {
    const symbols = [...this.symbols];
    for (const cell of cells) symbols[this.index(cell)] = symbol;
    return new Grid(this.width, this.height, this.mines, symbols.join(""), this.cutOff);
  }

  /** With these sides cut off or, unless `isCut`, with them as edges. */
  cut(sides, isCut = true) {
    const cutOff = SIDES.filter((side) => (sides.includes(side) ? isCut : this.cutOff.includes(side)));
    return new Grid(this.width, this.height, this.mines, this.symbols, cutOff);
  }

  /** This grid laid on the top left of another, whose other cells still show. */
  over(other) {
    const [width, height] = ["width", "height"].map((side) => Math.max(this[side], other[side]));
    const own = this.#rows();
    const under = other.resized(width, height).#rows();
    const rows = under.map((row, at) => (own[at] ? own[at] + row.slice(this.width) : row));
    return new Grid(width, height, this.mines, rows.join(""), this.cutOff);
  }

  resized(width, height, mines = this.mines) {
    const rows = this.#rows().slice(0, height);
    const symbols = rows.map((row) => row.slice(0, width).padEnd(width, "?")).join("");
    return new Grid(width, height, mines, symbols.padEnd(width * height, "?"), this.cutOff);
  }

  #rows() {
    return this.symbols.match(new RegExp(`.{${this.width}}`, "g"));
  }
}

/** A cell and the eight around it, whether or not they are on the board. */
export const around = ([row, column]) =>
  [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => [row + down, column + right]));

/** The cells on a straight line, with both of its ends. */
export function line(from, to) {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
  const cell = (step) => from.map((start, axis) => start + ((to[axis] - start) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => cell(step).map(Math.round));
}

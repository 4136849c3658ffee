// A position in Sapper's text: a header, then one symbol a cell. Immutable.

export class Grid {
  constructor(width, height, mines, symbols = "?".repeat(width * height)) {
    Object.assign(this, { width, height, mines, symbols });
  }

  static parse(text) {
    const [header, ...rows] = text.split("\n");
    const [width, height, mines = null] = header.split(/[x/]/).map(Number);
    return new Grid(width, height, mines, rows.join(""));
  }

  toString() {
    const total = this.mines === null ? "" : `/${this.mines}`;
    return [`${this.width}x${this.height}${total}`, ...this.#rows()].join("\n");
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
    return !"?F".includes(this.at(cell));
  }

  painted(cell, symbol) {
    const index = this.index(cell);
    const symbols = this.symbols.slice(0, index) + symbol + this.symbols.slice(index + 1);
    return new Grid(this.width, this.height, this.mines, symbols);
  }

  resized(width, height, mines) {
    const rows = this.#rows().slice(0, height);
    const symbols = rows.map((row) => row.slice(0, width).padEnd(width, "?")).join("");
    return new Grid(width, height, mines, symbols.padEnd(width * height, "?"));
  }

  #rows() {
    return this.symbols.match(new RegExp(`.{${this.width}}`, "g"));
  }
}

/** A cell and the eight around it, whether or not they are on the board. */
export const around = ([row, column]) =>
  [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => [row + down, column + right]));

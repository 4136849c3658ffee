// @ts-check
// Takes over a position that Sapper 0.2.0 left in the browser. That release wrote its guesses about
// a screenshot into the position: a total, the edges, the doubtful cells, and a line of covered cells
// at each side that was cut off. Only its `caution` and its `doubtful` cells tell of them.

import { Grid, SIDES } from "../board/grid.js";

/**
 * @typedef {[row: number, column: number]} Cell
 * @typedef {{ position: string, likely?: string | null, caution?: string | null, doubtful?: Cell[] }} Stored
 */

/**
 * Makes those guesses the likely position, and keeps what is sure of them as the position.
 * @param {Stored} stored
 * @returns {Record<string, any>}
 */
export function migrated(stored) {
  const { caution, doubtful = [], ...rest } = stored;
  if ("likely" in stored) return stored;
  if (!caution && !doubtful.length) return { ...rest, likely: null };
  const named = caution?.match(/The board is cut off at the ([a-z, ]+)\./)?.[1] ?? "";
  const cut = SIDES.filter((side) => named.includes(side));
  const { grid, corner } = withoutAddedLines(Grid.parse(stored.position), cut);
  const cells = doubtful
    .map(([row, column]) => [row - corner[0], column - corner[1]])
    .filter((cell) => grid.has(/** @type {Cell} */ (cell)));
  const sure = grid.resized(grid.width, grid.height, null).cut(SIDES).painted(cells, "N");
  return { ...rest, position: String(sure), likely: String(grid), doubtful: cells, uncropped: null };
}

/**
 * A line that the user has painted in stays, with its other cells unseen.
 * @param {Grid} whole
 * @param {string[]} cut
 * @returns {{ grid: Grid, corner: Cell }} What is left, and where its top left cell was.
 */
function withoutAddedLines(whole, cut) {
  const { width, height, mines } = whole;
  /** @type {(cell: number[], side: string) => boolean} */
  const isOn = ([row, column], side) =>
    [row === 0, column === width - 1, row === height - 1, column === 0][SIDES.indexOf(side)];
  const painted = whole.cellsWith("F012345678");
  const dropped = cut.filter((side) => !painted.some((cell) => isOn(cell, side)));
  const added = whole.cellsWith("?").filter((cell) => cut.some((side) => isOn(cell, side)));
  const [top, right, bottom, left] = SIDES.map((side) => Number(dropped.includes(side)));
  const rows = String(whole.painted(added, "N")).split("\n").slice(1 + top, 1 + height - bottom);
  const symbols = rows.map((row) => row.slice(left, width - right)).join("");
  return { grid: new Grid(width - left - right, rows.length, mines, symbols, cut), corner: [top, left] };
}

// @ts-check
// A position may reach Analyse by a link, a paste, a screenshot or by hand, and in any tab. If it is
// that of an unfinished game, the player has seen some of that game's answers.

import { Grid, NUMBERS } from "../board/grid.js";
import { noteSeen } from "./seen.js";

/** Fewer numbers than this may be those of another board by chance. */
const TELLING = 5;

/**
 * Counts the board of each game that `position` is from as one that has been seen.
 * @param {string} position
 * @param {{ position?: string | null, marks?: string[] }[]} records Only an unfinished one has a position.
 */
export function noteAnalysed(position, records) {
  const analysed = Grid.parse(position);
  for (const record of records) {
    if (record.position && areOfOneGame(analysed, Grid.parse(record.position))) noteSeen(record.marks ?? []);
  }
}

/**
 * Whether one shows all that the other does, as a game does before and after some moves.
 * @param {Grid} one
 * @param {Grid} other
 */
function areOfOneGame(one, other) {
  if (one.width !== other.width || one.height !== other.height) return false;
  /** @type {(grid: Grid, later: Grid) => boolean} */
  const leadsTo = (grid, later) => grid.cellsWith(NUMBERS).every((cell) => grid.at(cell) === later.at(cell));
  const [fewer, more] = [one, other].map((grid) => grid.cellsWith(NUMBERS.slice(1)).length).sort((a, b) => a - b);
  return fewer >= Math.min(TELLING, more) && fewer > 0 && (leadsTo(one, other) || leadsTo(other, one));
}

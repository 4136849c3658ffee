// What a game is called: its level, and the rules that dealt it.

import { about } from "../about.js";
import { joined } from "../board/grid.js";
import { $ } from "../dom.js";
import { capital, cellName, count, range } from "../words.js";
import { choiceOf, gridIn, wordsOf } from "./grids.js";

const ORIGINS = { given: "given board", position: "from a position", replay: "replay" };

let grids = [];
export const levelsKnown = about.then((offered) => ({ grids } = offered));

/** The spec of each level, on the grid of this spec. A graph goes by squares. */
export function levelsLike(spec) {
  const grid = choiceOf(grids, gridIn(spec)) ?? grids[0];
  const levels = Object.entries(grid?.levels ?? {});
  return Object.fromEntries(levels.map(([name, size]) => [name, joined(size, wordsOf(grid))]));
}

export function levelName(spec) {
  const [level] = Object.entries(levelsLike(spec)).find(([, its]) => its === spec) ?? [];
  if (level) return capital(joined(level, wordsOf(gridIn(spec))));
  const ofGraph = (_, mines) => ` cells, ${count(Number(mines), "mine")}`;
  return spec.replace(/x1\/(\d+) graph.*/s, ofGraph).replace(/holes \d.*/, "with holes");
}

/** The form gives an end that was left empty as the furthest that its field allows. */
const bbbvRange = (ends) => (ends[1] === Number($("bbbv-most").max) ? `${ends[0]} or more` : range(ends));

/** Takes a game's keys together with its record's `origin`, `seed` and `start`. */
export function rulesName({ origin, generator, difficulty, rating, bbbv, guessing, seed, start }) {
  const parts = [
    origin ? ORIGINS[origin] : generator,
    difficulty,
    rating && `rating ${range(rating)}`,
    bbbv && `3BV ${bbbvRange(bbbv)}`,
    guessing && guessing !== "luck" && `${guessing} guesses`,
    seed != null && `seed ${seed}${start ? ` from ${cellName(start)}` : ""}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export const rulesOf = ({ game, origin, seed, daily }) => (daily ? `daily ${daily}` : rulesName({ ...game, origin, seed }));

/** It has all that deals the board again: the seed, typed or drawn, and the first click. */
export function gameName({ game, origin, seed, start, name }) {
  if (game.recording && name) return `${levelName(game.spec)} · ${name}`;
  const dealt = origin ? { seed: null } : { seed: seed ?? game.seed, start };
  return `${levelName(game.spec)} · ${rulesName({ ...game, origin, ...dealt })}`;
}

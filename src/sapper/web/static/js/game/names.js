// What a game is called: its level, and the rules that dealt it.

import { about } from "../about.js";
import { $ } from "../dom.js";
import { capital, cellName, range } from "../words.js";

const ORIGINS = { given: "given board", position: "from a position", replay: "replay" };

let levels = {};
export const levelsKnown = about.then((offered) => ({ levels } = offered));

export const levelName = (spec) =>
  capital(Object.keys(levels).find((name) => levels[name] === spec) ?? spec);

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

export const rulesOf = ({ game, origin, seed }) => rulesName({ ...game, origin, seed });

/** It has all that deals the board again: the seed, typed or drawn, and the first click. */
export function gameName({ game, origin, seed, start }) {
  const dealt = origin ? { seed: null } : { seed: seed ?? game.seed, start };
  return `${levelName(game.spec)} · ${rulesName({ ...game, origin, ...dealt })}`;
}

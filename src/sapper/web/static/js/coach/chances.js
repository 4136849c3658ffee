// The chance of winning through a review, as a curve that grows while its points are worked out.

import { Latest } from "../api.js";
import { $ } from "../dom.js";
import { chanceText } from "./ranking.js";

const EVEN_POINTS = 12;
const MOST_GUESSES = 20;

const work = new Latest();
/** The chance before the move at each stop that has one so far. */
let chances = new Map();
/** The moves that are known to have cost something, by their stops. */
let costly = new Map();
let stops = 0;
let current = 0;

export function clearChances() {
  work.cancel();
  chances = new Map();
  costly = new Map();
  $("chances").hidden = true;
}

/** Works out the chance before and after each guess, and at some moves between them. */
export function findChances(game, moves, status) {
  // The chance is that of mines laid at random, which stay where they are.
  if (game.generator === "no-guess" || (game.guessing ?? "luck") !== "luck") return;
  if ((game.recording?.mode ?? "standard") !== "standard") return;
  stops = moves.length;
  const guesses = [...moves.keys()].filter((at) => moves[at].mine_probability).slice(-MOST_GUESSES);
  const even = [...moves.keys()].filter((at) => (at - 1) % Math.ceil(stops / EVEN_POINTS) === 0);
  const wanted = new Set([...guesses.flatMap((at) => [at, at + 1]), ...even].sort((a, b) => b - a));
  if (status !== "playing") {
    const end = Number(status === "won");
    chances.set(stops, { estimate: end, interval: [end, end], exact: true });
  }
  draw();
  const job = async (call) => {
    for (const at of wanted) {
      if (!moves[at] || moves[at].verdict === "start") continue;
      const { position } = await call("play", { game, until: moves[at].after });
      chances.set(at, await call("chance", { position }));
      draw();
    }
  };
  work.run(job, () => {}); // A position that is too hard to count ends the curve.
}

/** The curve falls at each of these moves that had a cost, even if luck then lifts it again. */
export function showCosts(moves) {
  costly = new Map([...moves.entries()].filter(([, move]) => move.cost !== null));
  showChanceAt(current);
}

export function showChanceAt(at) {
  current = at;
  if (!$("chances").hidden) draw();
}

function draw() {
  const x = (at) => (100 * at) / stops;
  const known = new Map(chances);
  for (const [at, move] of costly) known.set(at, move.best_win_chance).set(at + 0.5, move.win_chance);
  const points = [...known].sort(([a], [b]) => a - b);
  const line = points.map(([at, { estimate }]) => `${x(at)},${100 - 100 * estimate}`);
  $("chance-curve").setAttribute("points", line.join(" "));
  $("chance-now").setAttribute("d", `M${x(current)} 0V100`);
  const here = current < stops && known.get(current);
  const after = costly.has(current) ? `, and ${chanceText(costly.get(current).win_chance)} with this move` : "";
  $("chance-text").textContent = here
    ? `Good play wins ${chanceText(here)} from here${after}.`
    : "The chance of winning, move by move:";
  $("chances").hidden = false;
}

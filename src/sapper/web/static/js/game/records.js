// Best times and counts of wins, for each level and each way of dealing it.

import { settings } from "../store.js";
import { savedGames } from "./archive.js";

/** Why a game sets no record. */
export const HELP = {
  hint: "you took a hint",
  odds: "the probabilities were shown",
  undo: "you used Undo",
  watch: "Watch made a move",
  analysis: "you analysed it",
  known: "you have played this board before",
  position: "it began from a position",
};

/** Each has `spec`, `rules`, the games `played` and `won` unhelped, `best` and `helped` wins. */
export const records = () => settings.get("records") ?? [];

export const wasPlayedBefore = ({ id, game }) =>
  Boolean(game.board) && savedGames().some((other) => other.id !== id && other.game.board === game.board);

/** Counts a game at its first end. */
export function countGame(record) {
  const { game, status, seconds, origin } = record;
  if (record.counted || game.recording) return;
  record.counted = true;
  // With a seed, whether the board is known shows only once it is dealt.
  if (!record.helped && record.seed != null && wasPlayedBefore(record)) record.helped = "known";
  const won = status === "won";
  if (record.helped && !won) return;
  const { spec, generator } = game;
  const guessing = game.guessing ?? "luck";
  const rules = origin ? { origin, guessing } : { generator, guessing };
  const all = records();
  let row = all.find((one) => one.spec === spec && JSON.stringify(one.rules) === JSON.stringify(rules));
  if (!row) all.push((row = { spec, rules, played: 0, won: 0, best: null, helped: 0 }));
  if (record.helped) row.helped++;
  else {
    row.played++;
    row.won += won;
    record.best = won && seconds < (row.best ?? Infinity);
    if (record.best) row.best = seconds;
  }
  settings.set("records", all);
}

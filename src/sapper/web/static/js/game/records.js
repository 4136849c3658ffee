// The ten best times and the counts of wins, for each kind of game. The engine says what counts.

import { call } from "../api.js";
import { settings } from "../store.js";
import { savedGames } from "./archive.js";
import { seenElsewhere } from "./seen.js";

const TIMES_KEPT = 10;

/**
 * Each has `spec`, its short `label`, `rules`, the games `played` and `won` unhelped, the `helped`
 * wins, and the best `times`. Sapper 0.2.0 kept only the `best`, with no date.
 */
export const records = () =>
  (settings.get("records") ?? []).map(({ best = null, times = [], ...row }) => ({
    ...row,
    times: best === null ? times : fastest([...times, { id: "0.2.0", seconds: best }]),
  }));

const fastest = (times) => times.sort((a, b) => a.seconds - b.seconds).slice(0, TIMES_KEPT);

const nameOf = ({ spec, rules }) => JSON.stringify([spec, rules]);

function changeRow(kind, change) {
  const all = records();
  let row = all.find((one) => nameOf(one) === nameOf(kind));
  if (!row) all.push((row = { ...kind, played: 0, won: 0, helped: 0, times: [] }));
  change(row);
  settings.set("records", all);
  return row;
}

export const addTime = (kind, time) => changeRow(kind, (row) => (row.times = fastest([...row.times, time])));

export const removeTime = (kind, { id }) =>
  changeRow(kind, (row) => (row.times = row.times.filter((time) => time.id !== id)));

/** Asks the engine what a finished game adds to the records. */
export function askStanding(record, signal) {
  const { id, game, origin, helped, counted } = record;
  // The games of earlier releases have no marks until they are opened.
  const others = savedGames()
    .filter((other) => other.id !== id && !other.marks && other.game.spec === game.spec)
    .map((other) => ({ ...other.game, moves: "", recording: null, seed: other.seed }));
  return call("count", { game, given: Boolean(origin), helped, counted, seen: seenElsewhere(record), others }, signal);
}

/** Adds that, and notes in the game's `standing` its `place` among the best or the `reason` for none. */
export function countGame(record, { kind, adds, time, reason, counted }) {
  const names = Object.keys(adds).filter((name) => adds[name]);
  if (names.length) changeRow(kind, (row) => names.forEach((name) => (row[name] += adds[name])));
  const times = time === null ? [] : addTime(kind, { id: record.id, seconds: time, at: Date.now() }).times;
  const place = times.findIndex(({ id }) => id === record.id) + 1;
  Object.assign(record, { counted, standing: { reason, place: record.best ? 1 : place } });
  delete record.best;
}

// The saved games, which all tabs share.

import { notify } from "../notices.js";
import { read, write } from "../store.js";

/** The version of a new game. The engine migrates an earlier one when it is opened. */
export const GAME_VERSION = 2;
const KEPT_OF_EACH_KIND = 50;
const PREFIX = "sapper.game.";

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

const held = ({ id }) => read("localStorage", PREFIX + id);
const put = (record) => write("localStorage", PREFIX + record.id, record);

/** The latest first. Those of a later version are left alone. */
export function savedGames() {
  let keys = [];
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    // The browser forbids storage, as `keep` will say.
  }
  const records = keys.map((key) => read("localStorage", key));
  return records.filter((record) => record?.game?.version <= GAME_VERSION).sort((a, b) => b.at - a.at);
}

/** The record as it was last saved, which may have been by another tab. */
export function latestOf(record) {
  const saved = held(record);
  if (!saved || saved.revision === record.revision) {
    return { ...record, seconds: Math.max(record.seconds, saved?.seconds ?? 0) };
  }
  // This tab's own is the later if storage was full. Moves that only it holds are not dropped.
  return saved.at >= record.at && !record.pending.length ? saved : record;
}

/** Calls `listener` with the id of each game that another tab saves. */
export function onSavedElsewhere(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
}

export function forget(record) {
  if (held(record)) localStorage.removeItem(PREFIX + record.id);
}

export const restore = put;

let warned = false;

/**
 * Saves a game. If another tab has played on in it meanwhile, this one becomes a copy.
 * Unless it was `played`, it keeps its place in the list.
 */
export function keep(record, { played = true } = {}) {
  const before = held(record);
  if (before && before.revision !== record.revision) record.id = newId();
  Object.assign(record, { revision: newId(), at: played ? Date.now() : record.at });
  if (before?.id !== record.id || before.status !== record.status) {
    const alike = leastWanted(record).filter((other) => kind(other) === kind(record));
    alike.slice(0, 1 - KEPT_OF_EACH_KIND).forEach(forget);
  }
  while (!put(record)) {
    const [spare] = leastWanted(record);
    if (spare && worth(spare) < WORTH.playing) forget(spare);
    else {
      if (!warned) notify("The browser's storage is full or off, so this game is not being saved.");
      warned = true;
      return;
    }
  }
}

/** Saves a game's clock. That is no move, so it makes no copy. */
export function keepTime(record) {
  const before = held(record);
  if (!before || before.revision !== record.revision || before.seconds >= record.seconds) return;
  put({ ...before, seconds: record.seconds });
}

const kind = ({ game, status }) => (game.recording ? "replay" : status);

const WORTH = { abandoned: 0, replay: 1, lost: 2, won: 3, playing: 4 };

function worth(record) {
  const { game, pending } = record;
  // A game of version 1 that has not been opened since does not list its first click.
  const firstClicks = game.version === 1 ? 0 : 1;
  const abandoned = game.moves.split(" ").filter(Boolean).length + pending.length <= firstClicks;
  return WORTH[kind(record) === "playing" && abandoned ? "abandoned" : kind(record)];
}

/** The other games, those of least worth first, and of those the oldest. */
function leastWanted({ id }) {
  const others = savedGames().filter((record) => record.id !== id);
  return others.reverse().sort((a, b) => worth(a) - worth(b));
}

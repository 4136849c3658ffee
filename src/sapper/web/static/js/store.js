// What the browser keeps: each tab's own state, and the games and settings that all tabs share.

import { notify } from "./notices.js";

export const VERSION = 1;
const KEPT_GAMES = 50;
const GAME = "sapper.game.";

function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

function write(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function shelf(storage) {
  return {
    get(name) {
      const held = read(storage, `sapper.${name}`);
      return held?.version === VERSION ? held.value : null;
    },
    set: (name, value) => write(storage, `sapper.${name}`, { version: VERSION, value }),
  };
}

export const tab = shelf("sessionStorage");
export const settings = shelf("localStorage");

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** The games of every tab, the latest first. Those of another version are left alone. */
export function savedGames() {
  let keys = [];
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(GAME));
  } catch {
    // The browser forbids storage, as `keep` will say.
  }
  const records = keys.map((key) => read("localStorage", key));
  return records.filter((record) => record?.game?.version === VERSION).sort((a, b) => b.at - a.at);
}

export function forget(record) {
  localStorage.removeItem(GAME + record.id);
}

let warned = false;

/** Saves a game. If another tab has played on in it meanwhile, this one becomes a copy. */
export function keep(record) {
  const held = read("localStorage", GAME + record.id);
  if (held && held.revision !== record.revision) record.id = newId();
  Object.assign(record, { revision: newId(), at: Date.now() });
  if (held?.id !== record.id) leastWanted(record).slice(0, 1 - KEPT_GAMES).forEach(forget);
  while (!write("localStorage", GAME + record.id, record)) {
    const [spare] = leastWanted(record);
    if (spare && spare.status !== "playing") forget(spare);
    else {
      if (!warned) notify("The browser's storage is full or off, so this game is not being saved.");
      warned = true;
      return;
    }
  }
}

/** The other games: finished ones before the rest, and the oldest first. */
function leastWanted({ id }) {
  const unfinished = (record) => Number(record.status === "playing");
  const others = savedGames().filter((record) => record.id !== id);
  return others.reverse().sort((a, b) => unfinished(a) - unfinished(b));
}

// Replies that the engine has given before, with which the board is drawn while it starts:
// the build's, for a new game of each level, and this browser's latest.

import { BUILD, KNOWN } from "./known-replies.js";

const KEY = "sapper.site.";
// The build's first game names nothing but its size, so it shows the service's defaults.
const DEFAULTS = KNOWN.views[0].game;

export function knownReply(route, request) {
  if (route === "about") return KNOWN.about;
  if (route !== "play") return null;
  const { game, moves = [], ...rest } = request;
  if (moves.length || Object.values(rest).some(Boolean)) return null;
  const given = Object.entries(game).filter(([, value]) => value !== undefined);
  const asked = { ...DEFAULTS, ...Object.fromEntries(given) };
  const same = (view, key) => JSON.stringify(view.game[key]) === JSON.stringify(asked[key]);
  const fits = (view) => view && Object.keys(view.game).every((key) => same(view, key));
  return structuredClone([recall("dealt"), recall("new"), ...KNOWN.views].find(fits));
}

export function remember(view) {
  try {
    localStorage[KEY + (view.game.board ? "dealt" : "new")] = JSON.stringify({ build: BUILD, view });
  } catch {
    // The next visit will wait for the engine.
  }
}

function recall(name) {
  try {
    const { build, view } = JSON.parse(localStorage[KEY + name]);
    return build === BUILD ? view : null;
  } catch {
    return null;
  }
}

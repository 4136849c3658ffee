// @ts-check
// Has the engine review games, and keeps their records and the positions that were missed in them.

import { Refusal, call } from "../api.js";
import { savedGames } from "../game/archive.js";
import { session } from "../game/session.js";
import { add, all, put } from "./keeping.js";

const MINUTE_MS = 60_000;

/**
 * Resolves to whether the game was new, or to null if it is not one that Progress counts.
 * @param {object} request For the route `study`.
 */
export async function study(request) {
  const { id, record, missed } = await call("study", request);
  const due = Date.now();
  await add("missed", missed.map((/** @type {{ position: string }} */ each) => ({ ...each, id: each.position, due })));
  return record ? (await add("games", [{ id, record }])) > 0 : null;
}

/** @param {number} at */
const localDate = (at) => new Date(at - new Date(at).getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 19);

/** Takes in the page's own finished games. A replay that was only watched may be anyone's. */
export async function studySavedGames() {
  const studied = new Set((await all("studied")).map(({ id }) => id));
  for (const { id, game, status, helped, at } of savedGames()) {
    if (status === "playing" || game.recording || studied.has(id)) continue;
    try {
      await study({ game, helped, date: localDate(at) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.kind === "Cancelled") return;
    }
    await put("studied", { id });
  }
}

// Only the latest games stay saved, so each is taken in as it ends. Progress tells of any failure.
session.on("counted", () => studySavedGames().catch(() => {}));

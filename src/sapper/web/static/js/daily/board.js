// @ts-check
// The daily board: a game like any other, whose record has its date as `daily`.

import { Latest } from "../api.js";
import { $, closeDialogs, fill } from "../dom.js";
import { savedGames } from "../game/archive.js";
import { session } from "../game/session.js";
import { notify } from "../notices.js";
import { seconds } from "../words.js";
import { lineToShare, today } from "./line.js";

const work = new Latest();
/** @param {Error} refusal */
const refused = ({ message }) => notify(message);

/**
 * Today's game is taken up where it was left. If it has been deleted, the engine still knows the
 * board by its marks, and the new game sets no record.
 * @param {(route: string, body: object) => Promise<{ game: { seed: number }, moves: string[] }>} call
 */
async function playDaily(call) {
  const date = today();
  const { game, moves } = await call("daily", { date });
  const begun = savedGames().find(({ daily }) => daily === date);
  const refusal = await (begun ? session.resume(begun) : session.start(game, { seed: game.seed, pending: moves, daily: date }));
  if (refusal) refused(refusal);
}

function showLine() {
  const { daily, standing } = session.record;
  const { status, statistics } = session.view;
  if (!daily || !standing || !statistics) return fill($("daily-line"));
  const share = Math.floor((100 * statistics.bbbv_solved) / statistics.bbbv);
  const outcome = status === "won" ? `cleared in ${seconds(statistics.time)}` : `a mine at ${share}%`;
  fill($("daily-line"), lineToShare("board", daily, outcome + (standing.reason ? ", with help or on another try" : "")));
}

for (const control of document.querySelectorAll(".daily-board")) {
  control.addEventListener("click", () => {
    closeDialogs();
    work.run(playDaily, refused);
  });
}
session.on("change", showLine);
session.on("counted", showLine);

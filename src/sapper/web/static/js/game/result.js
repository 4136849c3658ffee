// How a game ended, and its statistics.

import { $, element, fill } from "../dom.js";
import { download } from "../download.js";
import { notify } from "../notices.js";
import { cellName, seconds } from "../words.js";
import { HELP } from "./records.js";
import { session } from "./session.js";

function figures({ time, bbbv, bbbv_solved, bbbv_per_second, clicks, efficiency, ...rest }) {
  const { left, right, double } = rest;
  const rows = [
    ["Time", time !== null && seconds(time), "From the first click to the last"],
    ["3BV", bbbv_solved < bbbv ? `${bbbv_solved}/${bbbv}` : `${bbbv}`, "The clicks that the board needs without flags"],
    ["3BV/s", bbbv_per_second?.toFixed(2), "3BV solved in a second"],
    ["Clicks", `${clicks}`, `${left} left, ${right} right and ${double} chords, idle ones too`],
    ["Efficiency", efficiency !== null && `${Math.round(efficiency * 100)}%`, "3BV solved for each click"],
    ["Useful", `${rest.effective}`, "Clicks that opened a cell or flagged a mine"],
  ];
  const figure = ([name, value, title]) =>
    element("div", { title }, element("dt", {}, name), element("dd", {}, value || "–"));
  return rows.map(figure);
}

function remark({ game, status, helped, best, note }) {
  if (game.recording) return note;
  if (status === "lost") return "Did you have to guess? The review will tell.";
  if (helped) return `It sets no record, since ${HELP[helped]}.`;
  return best ? "Your best time on this level!" : "";
}

function showResult() {
  const { status, exploded, statistics } = session.view;
  $("result").hidden = !statistics;
  if (!statistics) return;
  const [tone, title] = {
    won: ["good", "Cleared!"],
    lost: ["bad", exploded && `A mine at ${cellName(exploded)}`],
    playing: ["chance", "Unfinished"],
  }[status];
  Object.assign($("result-title"), { className: `verdict ${tone}`, textContent: title });
  $("result-text").textContent = remark(session.record);
  // A game begun in version 1 has a clock, but no times on its moves.
  fill($("statistics"), ...figures({ ...statistics, time: statistics.time ?? (session.record.seconds || null) }));
}

session.on("change", showResult);
$("download-replay").onclick = () =>
  download({ game: session.view.game, format: "rawvf" }).catch(({ message }) => notify(message));

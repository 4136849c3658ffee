// How a game ended, and its statistics.

import { Grid } from "../board/grid.js";
import { $, element, fill } from "../dom.js";
import { download } from "../download.js";
import { notify } from "../notices.js";
import { cellName, seconds, sentence } from "../words.js";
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

function remark({ game, status, standing, note }) {
  if (game.recording) return [game.recording.player && `Played by ${game.recording.player}.`, note].filter(Boolean).join(" ");
  if (status === "lost") return "Did you have to guess? The review will tell.";
  if (standing?.reason) return `It sets no record, since ${standing.reason}.`;
  if (standing?.place === 1) return "Your best time on this level!";
  return standing?.place ? `Number ${standing.place} of your best times on this level.` : "";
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
  // RAWVF has only whole games on plain squares.
  $("download-rawvf").hidden = Boolean(session.view.game.position) || !Grid.parse(session.view.position).isPlain;
  // A game begun in version 1 has a clock, but no times on its moves.
  fill($("statistics"), ...figures({ ...statistics, time: statistics.time ?? (session.record.seconds || null) }));
}

async function downloadAs(format) {
  try {
    const { losses } = await download({ game: session.view.game, format });
    if (losses.length) notify(losses.map(sentence).join(" "));
  } catch ({ message }) {
    notify(message);
  }
}

session.on("change", showResult);
session.on("counted", showResult);
// Only Sapper's own format holds every game just as it was played.
$("download-replay").onclick = () => downloadAs("json");
$("download-rawvf").onclick = () => downloadAs("rawvf");

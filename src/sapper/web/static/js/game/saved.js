// The list of saved games, under the table of records.

import { $, badge, button, element, fill, iconButton } from "../dom.js";
import { showMode } from "../modes.js";
import { notify } from "../notices.js";
import { capital, duration, seconds } from "../words.js";
import { forget, keepTime, restore, savedGames } from "./archive.js";
import { gameName, levelName, rulesName } from "./names.js";
import { records } from "./records.js";
import { session } from "./session.js";

const STATES = { playing: ["chance", "unfinished"], won: ["good", "won"], lost: ["bad", "lost"] };

async function resume(record) {
  $("saved").close();
  showMode("play");
  const refusal = await session.resume(record);
  if (refusal) notify(refusal.message);
}

/** A deleted game keeps its row until the list closes, so that it can be brought back. */
function entry(record) {
  const when = new Date(record.at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const state = badge(...STATES[record.status]);
  const details = element("span", { className: "muted" }, `${when} · ${duration(record.seconds)}`);
  const open = button(element("b", {}, gameName(record)), () => resume(record), "quiet");
  open.append(details, state);
  function setDeleted(deleted) {
    (deleted ? forget : restore)(record);
    open.disabled = deleted;
    state.textContent = deleted ? "deleted" : STATES[record.status][1];
    row.lastChild.replaceWith(deleted ? bringBack : remove);
    row.lastChild.focus();
  }
  const remove = iconButton("bin", "Delete this game", () => setDeleted(true));
  const bringBack = iconButton("undo", "Bring this game back", () => setDeleted(false));
  const row = element("li", {}, open, remove);
  return row;
}

function recordRow({ spec, rules, played, won, best, helped }) {
  const name = element("th", {}, levelName(spec), element("small", {}, capital(rulesName(rules))));
  const figures = [best === null ? "–" : seconds(best), `${won} of ${played}`, String(helped)];
  return element("tr", {}, name, ...figures.map((figure) => element("td", {}, figure)));
}

const minesIn = ({ spec }) => Number(spec.split("/")[1]);

$("open-saved").onclick = () => {
  if (session.record) keepTime(session.record);
  const [games, rows] = [savedGames(), records().sort((a, b) => minesIn(a) - minesIn(b))];
  fill($("saved-list"), ...games.map(entry));
  fill($("record-rows"), ...rows.map(recordRow));
  $("saved-none").hidden = games.length > 0;
  $("records").hidden = !rows.length;
  $("saved").showModal();
};

// The list of saved games, under the table of records.

import { $, badge, button, element, fill, iconButton } from "../dom.js";
import { showMode } from "../modes.js";
import { notify } from "../notices.js";
import { capital, duration, seconds } from "../words.js";
import { forget, keepTime, restore, savedGames } from "./archive.js";
import { gameName, levelName, rulesName } from "./names.js";
import { addTime, records, removeTime } from "./records.js";
import { session } from "./session.js";

const STATES = { playing: ["chance", "unfinished"], won: ["good", "won"], lost: ["bad", "lost"] };

const dateOf = ({ at }) => new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

async function resume(record) {
  $("saved").close();
  showMode("play");
  const refusal = await session.resume(record);
  if (refusal) notify(refusal.message);
}

/** A deleted game keeps its row until the list closes, so that it can be brought back. */
function entry(record) {
  const state = badge(...STATES[record.status]);
  const details = element("span", { className: "muted" }, `${dateOf(record)} · ${duration(record.seconds)}`);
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

/** Like a deleted game, a removed time can be brought back until the list closes. */
function timeEntry(kind, time, onChange) {
  function setRemoved(removed) {
    onChange((removed ? removeTime : addTime)(kind, time));
    line.classList.toggle("removed", removed);
    line.lastChild.replaceWith(removed ? bringBack : remove);
    line.lastChild.focus();
  }
  const remove = iconButton("bin", `Remove the time of ${seconds(time.seconds)}`, () => setRemoved(true));
  const bringBack = iconButton("undo", "Bring this time back", () => setRemoved(false));
  const when = element("span", { className: "muted grow" }, time.at && dateOf(time));
  const line = element("div", { className: "row" }, element("b", {}, seconds(time.seconds)), when, remove);
  return element("li", {}, line);
}

/** A kind of game, and under it the best times, which a press on the best one shows. */
function recordRows(kind) {
  const { spec, label = spec, rules, played, won, helped, times } = kind;
  const name = element("th", {}, levelName(label), element("small", {}, capital(rulesName(rules))));
  const best = button("", () => setOpen(below.hidden), "link");
  const showBest = ({ times: [first] }) => (best.textContent = first ? seconds(first.seconds) : "–");
  const list = element("ol", {}, ...times.map((time) => timeEntry(kind, time, showBest)));
  const below = element("tr", { className: "times" }, element("td", { colSpan: 4 }, list));
  function setOpen(isOpen) {
    below.hidden = !isOpen;
    best.setAttribute("aria-expanded", isOpen);
  }
  best.title = "Your ten best times";
  showBest(kind);
  setOpen(false);
  const figures = [times.length ? best : "–", `${won} of ${played}`, String(helped)];
  return [element("tr", {}, name, ...figures.map((figure) => element("td", {}, figure))), below];
}

const minesIn = ({ spec }) => parseInt(spec.split("/")[1]);

$("open-saved").onclick = () => {
  if (session.record) keepTime(session.record);
  const [games, rows] = [savedGames(), records().sort((a, b) => minesIn(a) - minesIn(b))];
  fill($("saved-list"), ...games.map(entry));
  fill($("record-rows"), ...rows.flatMap(recordRows));
  $("saved-none").hidden = games.length > 0;
  $("records").hidden = !rows.length;
  $("saved").showModal();
};

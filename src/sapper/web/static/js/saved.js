// The list of saved games.

import { $, badge, element, fill, iconButton } from "./dom.js";
import { notify } from "./notices.js";
import { session } from "./session.js";
import { forget, savedGames } from "./store.js";
import { duration } from "./words.js";

const STATES = { playing: ["chance", "unfinished"], won: ["good", "won"], lost: ["bad", "lost"] };

export function setUpSavedGames(showMode) {
  async function resume(record) {
    $("saved").close();
    showMode("play");
    const refusal = await session.resume(record);
    if (refusal) notify(refusal.message);
  }

  function entry(record) {
    const when = new Date(record.at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const open = element(
      "button",
      { className: "quiet", onclick: () => resume(record) },
      element("b", {}, record.game.spec),
      element("span", { className: "muted" }, `${when} · ${duration(record.seconds)}`),
      badge(...STATES[record.status]),
    );
    const remove = iconButton("close", "Delete this game", () => {
      forget(record);
      list();
    });
    return element("li", {}, open, remove);
  }

  function list() {
    const records = savedGames();
    fill($("saved-list"), ...records.map(entry));
    $("saved-none").hidden = records.length > 0;
  }

  $("open-saved").onclick = () => {
    list();
    $("saved").showModal();
  };
}

// Play or Analyse.

import { $, tabs } from "./dom.js";
import { dismiss } from "./notices.js";
import { tab } from "./store.js";

/** Fires "play" or "analyse" when that comes to the front. */
export const modes = new EventTarget();

export const showMode = tabs($("modes"), (mode) => {
  tab.set("mode", mode);
  dismiss();
  $(mode).querySelector(".words").prepend($("notices"));
  modes.dispatchEvent(new Event(mode));
});

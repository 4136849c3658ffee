// Play, Analyse, Puzzle, Practise or Progress.

import { $, enable, tabs } from "./dom.js";
import { dismiss } from "./notices.js";
import { tab } from "./store.js";

/** Fires "play", "analyse", "puzzle", "practise" or "trends", which is Progress, when that comes to the front. */
export const modes = new EventTarget();

export const showMode = tabs($("modes"), (mode) => {
  tab.set("mode", mode);
  dismiss();
  enable($("open-share"), ["play", "analyse"].includes(mode));
  $(mode).querySelector(".words").prepend($("notices"));
  modes.dispatchEvent(new Event(mode));
});

// The panel beside the game, which shows hints, a player at work, or a review.

import { $, tabs } from "../dom.js";
import { session } from "../game/session.js";
import { modes } from "../modes.js";
import "./fold.js";
import { resetHints } from "./hints.js";
import { closeReview, openReview } from "./review.js";
import { pause } from "./watch.js";

const showHelper = tabs($("helpers"), (helper) => {
  // The button that led here may be about to vanish, with the focus.
  if (document.activeElement.closest("[hidden]")) $(`${helper}-tab`).focus();
  pause();
  resetHints();
  if (helper === "review") openReview();
  else closeReview();
  $("play").dataset.helper = helper;
});

session.on("change", () => {
  const { game, statistics } = session.view;
  if (game.recording && statistics) showHelper("review");
  else if (!$("review").hidden) showHelper(statistics ? "review" : "hints");
});
for (const mode of ["analyse", "practise", "trends"]) modes.addEventListener(mode, pause);

showHelper("hints");

// Puts the page together, and opens on the link in the address, the last game or a new one.

import "./theme.js";
import "./help.js";
import "./odds.js";
import { refresh, setUpPainting, stopAnalysing } from "./analyse.js";
import { call } from "./api.js";
import { $, tabs } from "./dom.js";
import { resetHints } from "./hints.js";
import { notify } from "./notices.js";
import { setUpReading } from "./reading.js";
import { closeReview, openReview } from "./review.js";
import { setUpSavedGames } from "./saved.js";
import { session } from "./session.js";
import { newGame, setUpChoices } from "./setup.js";
import { setUpSharing } from "./sharing.js";
import { savedGames, tab } from "./store.js";
import { pause, setUpPlayers } from "./watch.js";

const showMode = tabs($("modes"), (mode) => {
  tab.set("mode", mode);
  pause();
  if (mode === "analyse") refresh();
  else stopAnalysing();
});

const showHelper = tabs($("helpers"), (helper) => {
  pause();
  resetHints();
  if (helper === "review") openReview();
  else closeReview();
  $("play").dataset.helper = helper;
});

$("to-review").onclick = () => showHelper("review");
session.on("change", () => {
  if ($("review").hidden) return;
  showHelper(session.view.status === "playing" ? "hints" : "review");
});

async function resumeOrStart() {
  const [latest] = savedGames();
  const record = tab.get("current") ?? (latest?.status === "playing" ? latest : null);
  const refusal = record && (await session.resume(record));
  if (refusal) notify(`The last game cannot go on. ${refusal.message}`);
  if (!session.record) await newGame();
}

const about = await call("about");
setUpChoices(about);
setUpPlayers(about);
setUpPainting(about);
setUpSharing(about);
setUpSavedGames(showMode);
const openLink = setUpReading(about, showMode);

showHelper("hints");
showMode(tab.get("mode") ?? "play");
await openLink();
if (!session.record) await resumeOrStart();

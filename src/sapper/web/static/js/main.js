// Puts the page together, and opens on the link in the address, the last game or a new one.

import "./theme.js";
import "./help.js";
import "./keys.js";
import "./sharing.js";
import "./game/result.js";
import "./game/saved.js";
import "./coach/coach.js";
import "./daily/board.js";
import "./puzzle/choosing.js";
import "./practise/practise.js";
import "./progress/progress.js";
import { openLink } from "./analyse/reading.js";
import { savedGames } from "./game/archive.js";
import { session } from "./game/session.js";
import { newGame } from "./game/setup.js";
import { showMode } from "./modes.js";
import { notify } from "./notices.js";
import { tab } from "./store.js";

async function resumeOrStart() {
  const [latest] = savedGames();
  const unfinished = latest?.status === "playing" && !latest.game.recording;
  const record = tab.get("current") ?? (unfinished ? latest : null);
  const refusal = record && (await session.resume(record));
  if (!session.record) await newGame();
  if (refusal) notify(`The last game cannot go on. ${refusal.message}`);
}

showMode(tab.get("mode") ?? "play");
// The game of a link takes this one's place, but a board is drawn before any reply.
resumeOrStart();
openLink();

// What the engine offers: its levels, players, formats and limits.

import { call } from "./api.js";
import { connection } from "./notices.js";

/** A promise, so that the board need not wait for it. */
export const about = call("about");

// The call that found the server away may be dropped, so another watches for its return.
connection.addEventListener("lost", () => call("about"));

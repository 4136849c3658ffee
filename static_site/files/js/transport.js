// The static site's stand-in for the server: the same service, in workers of this browser.

import { download } from "../engine/download.js";
import { knownReply, remember } from "./known.js";
import { showFailure, showProgress, showStarted } from "./loading.js";
import { keepForOffline } from "./offline.js";
import { Workers } from "./workers.js";

const showCrash = (error) => showFailure(`Sapper's engine could not start (${error.message}).`, load);
const workers = new Workers(showCrash);
let started = false;

async function load() {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) {
    const lack = globalThis.WebAssembly ? "is too old" : "has no WebAssembly, or has it turned off";
    return showFailure(`Sapper cannot run here: this browser ${lack}. Try an up-to-date browser.`);
  }
  showProgress(0);
  const archives = download(showProgress);
  try {
    await workers.start(archives);
  } catch (error) {
    const failed = "Sapper's engine could not be downloaded. Check the connection.";
    return archives.then(() => showCrash(error), () => showFailure(failed, load));
  }
  started = true;
  showStarted();
  keepForOffline();
}

/** Resolves to `{ ok, reply }`. Until the engine has started, a request waits for it. */
export async function send(route, body, signal) {
  const known = !started && knownReply(route, body);
  if (known) return { ok: true, reply: known };
  const bytes = body instanceof ArrayBuffer ? body : new TextEncoder().encode(JSON.stringify(body));
  const { status, body: reply } = await workers.answer(route, bytes, signal);
  if (route === "play" && status === 200) remember(reply);
  return { ok: status === 200, reply };
}

load();

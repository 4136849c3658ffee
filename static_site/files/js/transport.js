// The static site's stand-in for the server: the same service, in workers of this browser.

import { ABOUT } from "../engine/about.js";
import { download } from "../engine/download.js";
import { showFailure, showProgress, showSlowWork, showStarted } from "./status.js";
import { keepForOffline } from "./offline.js";
import { Workers } from "./workers.js";

const SLOW_MS = 1000;
const CANCELLED = { error: "Cancelled", message: "the work was cancelled" };

const showCrash = (error) => showFailure(`Sapper's engine could not start (${error.message}).`, load);
const workers = new Workers(showCrash);
let markStarted;
const started = new Promise((resolve) => (markStarted = resolve));
/** A controller for each request that is taking long. */
const slow = new Set();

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
  showStarted();
  markStarted();
  keepForOffline();
}

/** Resolves to `{ ok, reply }`. Until the engine has started, a request waits for it. */
export async function send(route, body, signal) {
  // The build has asked this one, so that the page's menus need not wait.
  if (route === "about") return { ok: true, reply: ABOUT };
  const bytes = body instanceof ArrayBuffer ? body : new TextEncoder().encode(JSON.stringify(body));
  await started;
  signal?.throwIfAborted();
  const controller = new AbortController();
  const abort = () => controller.abort();
  signal?.addEventListener("abort", abort);
  const timer = setTimeout(() => slow.add(controller) && offerToCancel(), SLOW_MS);
  const answer = await workers.answer(route, bytes, controller.signal);
  clearTimeout(timer);
  signal?.removeEventListener("abort", abort);
  if (slow.delete(controller)) offerToCancel();
  return { ok: answer?.status === 200, reply: answer?.body ?? CANCELLED };
}

function offerToCancel() {
  showSlowWork(slow.size > 0 && (() => slow.forEach((controller) => controller.abort())));
}

load();

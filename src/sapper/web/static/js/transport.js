// Carries a request to the server. The static site has a file of its own in this one's place.

import { showOffline } from "./notices.js";

const RETRY_MS = 1000;
const QUIET_MS = 2000;
// The server gives a request 20 seconds to arrive and 20 to be answered.
const LOST_MS = 45_000;

/**
 * Resolves to `{ ok, reply }`. While the server is away it says so and keeps trying, which is safe
 * since no route changes anything there.
 */
export async function send(route, body, signal) {
  const request = {};
  if (body instanceof ArrayBuffer) Object.assign(request, { method: "POST", body });
  else if (body) {
    const headers = { "Content-Type": "application/json" };
    Object.assign(request, { method: "POST", headers, body: JSON.stringify(body) });
  }
  for (;;) {
    const outcome = await watched(attempt(route, request, LOST_MS, signal));
    signal?.throwIfAborted();
    showOffline(!outcome);
    if (outcome) return outcome;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Slow work and a server that hangs look alike, so during a long wait it is asked something easy. */
async function watched(reply) {
  const probing = new AbortController();
  const timer = setInterval(async () => {
    const answer = await attempt("about", {}, QUIET_MS, probing.signal);
    if (!probing.signal.aborted) showOffline(!answer);
  }, QUIET_MS);
  const outcome = await reply;
  clearInterval(timer);
  probing.abort();
  return outcome;
}

/** Resolves to null if no answer comes. */
async function attempt(route, request, patience, signal) {
  if (signal?.aborted) return null;
  const controller = new AbortController();
  const abort = () => controller.abort();
  const timer = setTimeout(abort, patience);
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(`api/v1/${route}`, { ...request, signal: controller.signal });
    return response.status === 503 ? null : { ok: response.ok, reply: await response.json() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

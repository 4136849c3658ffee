// Carries a request to the server. The static site has a file of its own in this one's place.

import { showOffline } from "./notices.js";

const RETRY_MS = 1000;

/**
 * Resolves to `{ ok, reply }`. While the server is away it says so and keeps trying, which is safe
 * since no route changes anything there.
 */
export async function send(route, body, signal) {
  const request = { signal };
  if (body instanceof ArrayBuffer) Object.assign(request, { method: "POST", body });
  else if (body) {
    const headers = { "Content-Type": "application/json" };
    Object.assign(request, { method: "POST", headers, body: JSON.stringify(body) });
  }
  for (;;) {
    const outcome = await attempt(`api/v1/${route}`, request);
    signal?.throwIfAborted();
    showOffline(!outcome);
    if (outcome) return outcome;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

async function attempt(url, request) {
  try {
    const response = await fetch(url, request);
    return response.status === 503 ? null : { ok: response.ok, reply: await response.json() };
  } catch {
    return null;
  }
}

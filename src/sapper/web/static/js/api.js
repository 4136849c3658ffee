// Calls to the server: see docs/routes.md.

import { showOffline } from "./notices.js";
import { sentence } from "./words.js";

const RETRY_MS = 1000;

/** The server's "no". `kind` names the error, and `details` is the whole reply. */
export class Refusal extends Error {
  constructor(details) {
    super(sentence(details.message));
    this.kind = details.error;
    this.details = details;
  }
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Sends JSON or bytes, or nothing for a GET. While the server is away it says so and keeps trying,
 * which is safe since no route changes anything there.
 */
export async function call(route, body, signal) {
  const request = { signal };
  if (body instanceof ArrayBuffer) Object.assign(request, { method: "POST", body });
  else if (body) {
    const headers = { "Content-Type": "application/json" };
    Object.assign(request, { method: "POST", headers, body: JSON.stringify(body) });
  }
  for (;;) {
    const { ok, reply } = await attempt(`api/v1/${route}`, request);
    signal?.throwIfAborted();
    showOffline(!reply);
    if (ok) return reply;
    if (reply) throw new Refusal(reply);
    await sleep(RETRY_MS);
  }
}

async function attempt(url, request) {
  try {
    const response = await fetch(url, request);
    return response.status === 503 ? {} : { ok: response.ok, reply: await response.json() };
  } catch {
    return {};
  }
}

/** A line of work in which only the newest job counts. Dropping one stops it on the server too. */
export class Latest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  /** Runs `job`, which gets its own `call`. A refusal goes to `onRefusal`. */
  async run(job, onRefusal) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    try {
      await job((route, body) => call(route, body, signal), signal);
    } catch (error) {
      if (error instanceof Refusal) onRefusal(error);
      else if (!signal.aborted) throw error;
    }
  }
}

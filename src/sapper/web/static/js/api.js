// Calls to the service: see docs/routes.md.

import { send } from "./transport.js";
import { sentence } from "./words.js";

/** The server's "no". `kind` names the error, and `details` is the whole reply. */
export class Refusal extends Error {
  constructor(details) {
    super(sentence(details.message));
    this.kind = details.error;
    this.details = details;
  }
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Sends JSON or bytes, or nothing for a GET. */
export async function call(route, body, signal) {
  const { ok, reply } = await send(route, body, signal);
  signal?.throwIfAborted();
  if (!ok) throw new Refusal(reply);
  return reply;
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

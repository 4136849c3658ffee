// Shares requests between two workers, so that a hard position never holds up a move.
//
// Every request goes to the front worker, which answers it if it needs no search. A search goes to
// the back worker if that is free. If not, it runs in front until another request comes, and then
// starts again. The back worker takes memory, so it is started only once a search has been slow.

const SLOW_MS = 150;
const INTERRUPTED = 503;

/** One worker, which does one thing at a time. */
class Engine {
  #worker = new Worker(new URL("../engine/worker.js", import.meta.url), { type: "module" });
  #ticket = null;
  /** Until it has started, it is busy too. */
  busy = true;
  job = null;
  #failure = new Promise((_, reject) => {
    this.#worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message ?? "its script could not be loaded"));
    };
  });

  /** `archives` is a promise, so that the worker's script loads while they download. */
  async start(archives) {
    await this.#ask(archives);
    this.busy = false;
  }

  /** Resolves to the reply, or to null if it needs a search and `job.isSearch` is not set. */
  async run(job) {
    Object.assign(this, { busy: true, job });
    const ticket = (this.#ticket = URL.createObjectURL(new Blob([])));
    const { route, body, isSearch: maySearch } = job;
    const text = await this.#ask({ route, body, maySearch, ticket }).finally(() => this.interrupt());
    Object.assign(this, { busy: false, job: null });
    return text ? JSON.parse(text) : null;
  }

  interrupt() {
    URL.revokeObjectURL(this.#ticket);
  }

  /** After a failure Pyodide cannot be trusted, so the worker is ended. */
  async #ask(message) {
    const exchange = async () => {
      this.#worker.postMessage(await message);
      const { data } = await new Promise((resolve) => (this.#worker.onmessage = resolve));
      if (data.failure) throw new Error(data.failure);
      return data.text;
    };
    try {
      return await Promise.race([exchange(), this.#failure]);
    } catch (error) {
      this.#worker.terminate();
      throw error;
    }
  }
}

export class Workers {
  #front = null;
  #back = null;
  #archives = null;
  #onFailure;
  #unseen = [];
  #searches = [];

  /** `onFailure` is told if the front worker has crashed and cannot be started again. */
  constructor(onFailure) {
    this.#onFailure = onFailure;
  }

  /** `archives` is a promise of them. */
  async start(archives) {
    this.#front = new Engine();
    await this.#front.start((this.#archives = archives));
    this.#schedule();
  }

  /** Resolves to `{ status, body }`, or to null as soon as `signal` is aborted. */
  answer(route, body, signal) {
    return new Promise((finish) => {
      const job = { route, body, signal, finish, isSearch: false };
      signal.onabort = () => {
        for (const engine of [this.#front, this.#back]) if (engine?.job === job) engine.interrupt();
        finish(null);
      };
      this.#unseen.push(job);
      this.#schedule();
    });
  }

  #schedule() {
    const wanted = (job) => !job.signal.aborted;
    const unseen = (this.#unseen = this.#unseen.filter(wanted));
    const searches = (this.#searches = this.#searches.filter(wanted));
    const [front, back] = [this.#front, this.#back];
    if (back && !back.busy && searches.length) this.#run(back, searches.shift());
    if (front?.job?.isSearch && unseen.length) front.interrupt();
    // The newest search goes first here, since an older one may be the hard one.
    const next = front && !front.busy && (unseen.shift() ?? searches.pop());
    if (next) this.#run(front, next);
  }

  async #run(engine, job) {
    const timer = job.isSearch && setTimeout(() => this.#startBack(), SLOW_MS);
    try {
      const reply = await engine.run(job);
      if (reply && reply.status !== INTERRUPTED) job.finish(reply);
      else this.#searches.push(Object.assign(job, { isSearch: true }));
    } catch (error) {
      const message = `the engine stopped, and is starting again (${error.message})`;
      job.finish({ status: 500, body: { error: "ServerError", message } });
      if (engine === this.#back) this.#back = null;
      else this.start(this.#archives).catch(this.#onFailure);
    }
    clearTimeout(timer);
    this.#schedule();
  }

  async #startBack() {
    if (this.#back) return;
    this.#back = new Engine();
    // If there is no room for it, it stays busy, and the front worker does it all.
    await this.#back.start(this.#archives).catch(console.warn);
    this.#schedule();
  }
}

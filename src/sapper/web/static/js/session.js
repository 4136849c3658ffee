// This tab's game. Moves join a queue, which goes to the server in order, one request at a time.

import { Latest } from "./api.js";
import { dismiss, notify } from "./notices.js";
import { VERSION, keep, newId, tab } from "./store.js";

/** Fires "change" when `view` is new, "move" when a move joins the queue, and "busy". */
class Session extends EventTarget {
  /** What is stored: the server's `game`, the `pending` moves, and the `seconds` played. */
  record = null;
  /** The server's latest reply. */
  view = null;
  busy = false;
  #work = new Latest();
  #recordInView = null;

  /** Starts a game, and resolves to a refusal or to nothing. */
  start(game) {
    const fresh = { ...game, version: VERSION, moves: "" };
    return this.resume({ id: newId(), game: fresh, pending: [], seconds: 0 });
  }

  /** If the server refuses the record, the game before it goes on. */
  async resume(record) {
    this.record = record;
    const refusal = await this.#flush();
    if (refusal && this.#recordInView !== record) this.record = this.#recordInView;
    return refusal;
  }

  play(...moves) {
    this.record.pending.push(...moves);
    if (!this.busy) this.#flush();
    this.saveInTab();
    this.#fire("move");
  }

  /** Resolves once every move so far has been answered. */
  async settled() {
    while (this.busy) await new Promise((done) => this.on("busy", done, { once: true }));
  }

  saveInTab() {
    if (this.record) tab.set("current", this.record);
  }

  on(type, listener, options) {
    this.addEventListener(type, listener, options);
  }

  async #flush() {
    const { record } = this;
    let refusal;
    this.#setBusy(true);
    await this.#work.run(
      async (call) => {
        do {
          const moves = [...record.pending];
          const view = await call("play", { game: record.game, moves });
          record.pending.splice(0, moves.length);
          this.#accept(record, view, moves.length > 0);
        } while (record.pending.length);
        this.#setBusy(false);
      },
      (error) => {
        refusal = error;
        const context = record.game.board ? "" : "No board was dealt. ";
        if (record.pending.length) notify(context + error.message);
        record.pending = [];
        if (record === this.#recordInView) this.saveInTab();
        this.#setBusy(false);
      },
    );
    return refusal;
  }

  #accept(record, view, moved) {
    const sameGame = record === this.#recordInView;
    const { board, moves } = record.game;
    const changed = board !== view.game.board || moves !== view.game.moves;
    Object.assign(record, { game: view.game, status: view.status });
    this.view = view;
    this.#recordInView = record;
    if (moved) dismiss();
    if (changed || !sameGame) this.#fire("change", { sameGame });
    if (view.game.board && (changed || !record.revision)) keep(record);
    this.saveInTab();
  }

  #setBusy(busy) {
    this.busy = busy;
    this.#fire("busy");
  }

  #fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

export const session = new Session();

addEventListener("pagehide", () => session.saveInTab());

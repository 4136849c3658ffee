// This tab's game. Moves join a queue, which goes to the engine in order, one request at a time.

import { Refusal, call } from "../api.js";
import { Grid } from "../board/grid.js";
import { dismiss, notify } from "../notices.js";
import { tab } from "../store.js";
import { GAME_VERSION, forget, keep, latestOf, newId, onSavedElsewhere } from "./archive.js";
import { askStanding, countGame } from "./records.js";
import { noteSeen } from "./seen.js";

/**
 * Fires "change" when `view` is new, "move" when a move joins the queue, "busy", and "leave"
 * before another game takes this one's place. Fires "counted" when the record has its `standing`.
 */
class Session extends EventTarget {
  /** What is stored: docs/page-code.md lists its keys. */
  record = null;
  /** The engine's latest reply. Until the first, it is a `standIn`, which may be `blind`. */
  view = null;
  /** The records that wait for a reply. A game that was left still has its last moves played. */
  #sending = new Map();

  get busy() {
    return this.#sending.has(this.record);
  }

  /** Starts a game, with `facts` for its record. Resolves to a refusal or to nothing. */
  start(game, facts = {}) {
    const fresh = { moves: "", ...game, version: GAME_VERSION };
    const record = { id: newId(), game: fresh, pending: [], seconds: 0, status: "playing" };
    return this.resume({ ...record, helped: null, ...facts });
  }

  /** If the engine refuses the record, the game before it goes on. */
  async resume(stored, { fallBack = true } = {}) {
    const record = [this.record, ...this.#sending.keys()].find((r) => r?.id === stored.id) ?? latestOf(stored);
    if (record === this.record) return this.catchUp();
    const before = this.record;
    this.#fire("leave");
    // Nobody waits for a board that is still being dealt. Its first click is saved.
    if (!before?.game.board) {
      this.#sending.get(before)?.abort();
      this.#sending.delete(before);
    }
    dismiss();
    this.record = record;
    this.view = standIn(record);
    const answered = this.#send(record);
    this.#fire("change", { sameGame: false });
    const refusal = await answered;
    if (refusal && fallBack && this.record === record) {
      if (before) await this.resume(before, { fallBack: false });
      else this.record = null;
    }
    return refusal;
  }

  /** Takes over what another tab has done in this game. */
  catchUp() {
    const { record } = this;
    if (!record || this.busy || document.hidden) return;
    const latest = latestOf(record);
    if (latest.revision === record.revision) record.seconds = latest.seconds;
    // Moves that wait for a reply are the other tab's to send, and so is the count of its game.
    else if (!latest.pending.length && !isUncounted(latest)) {
      Object.assign(record, latest);
      this.#send(record);
    }
  }

  play(...moves) {
    this.record.pending.push(...moves);
    dismiss();
    this.#save(this.record);
    this.#send(this.record);
    this.#fire("move");
  }

  /** Notes that the game was helped, for the engine to weigh. docs/routes.md lists each `how`. */
  help(how) {
    const { record } = this;
    if (record.helped || record.status !== "playing") return;
    record.helped = how;
    this.#save(record);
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

  async #send(record) {
    if (this.#sending.has(record)) return this.#fire("busy");
    const controller = new AbortController();
    this.#sending.set(record, controller);
    this.#fire("busy");
    try {
      let accepted;
      do {
        accepted = await this.#exchange(record, controller.signal);
        if (isUncounted(record)) await this.#count(record, controller.signal);
      } while (record.pending.length || !accepted);
    } catch (error) {
      if (error instanceof Refusal) return error;
      if (!controller.signal.aborted) throw error;
    } finally {
      if (!controller.signal.aborted) this.#sending.delete(record);
      this.#fire("busy");
    }
    this.catchUp();
  }

  async #count(record, signal) {
    const standing = await askStanding(record, signal);
    countGame(record, standing);
    this.#save(record, { played: false });
    this.#fire("counted");
  }

  /** Sends the queue once, and resolves to whether its moves were accepted. */
  async #exchange(record, signal) {
    // An undo waits for the moves before it, so that a loss is counted before it is taken back.
    const undoAt = record.pending.findIndex((move, at, all) => move === "undo" && at && all[at - 1] !== "undo");
    const moves = record.pending.slice(0, undoAt < 0 ? Infinity : undoAt);
    try {
      const view = await call("play", { game: record.game, moves }, signal);
      record.pending.splice(0, moves.length);
      this.#accept(record, view, moves.length > 0);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal) || !moves.length) throw error;
      notify((record.game.board ? "" : "No board was dealt. ") + error.message);
      record.pending = [];
      this.#save(record);
      return false;
    }
  }

  #accept(record, view, moved) {
    migrate(record);
    const position = view.status === "playing" ? view.position : null;
    const { marks } = record;
    Object.assign(record, { game: view.game, status: view.status, position, start: view.start, marks: view.marks });
    if (view.status !== "playing") record.seconds = view.statistics?.time ?? record.seconds;
    if (view.game.undone && moved) record.standing = null;
    if (moved || !record.revision) this.#save(record);
    if (String(marks) !== String(view.marks)) noteSeen(view.marks, record.id);
    if (record !== this.record) return;
    this.saveInTab();
    const before = this.view;
    this.view = view;
    const same = ["position", "status", "undoable"].every((key) => before[key] === view[key]);
    if (!same) this.#fire("change", { sameGame: !before.blind });
  }

  #save(record, options) {
    const { id } = record;
    if (record.game.board || record.pending.length) keep(record, options);
    else forget(record);
    if (record.id !== id) noteSeen(record.marks ?? [], record.id);
    this.saveInTab();
  }

  #fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

const isUncounted = ({ status, game, standing }) => status !== "playing" && !game.recording && !standing;

/** Brings what an earlier release noted beside a game up to date. The engine migrates the game itself. */
function migrate(record) {
  if (record.game.version === 1) record.helped = "untracked";
  if (record.counted === true) record.counted = record.status === "won" ? "won" : "lost";
}

/** What to show until the engine answers: the position last seen, or a covered board. */
function standIn({ game, position }) {
  const grid = position ? Grid.parse(position) : Grid.covered(game.spec);
  return {
    game,
    status: "playing",
    position: String(grid),
    mines_left: grid.mines - grid.cellsWith("F").length,
    standIn: true,
    blind: !position && Boolean(game.board || game.position),
  };
}

export const session = new Session();
onSavedElsewhere((id) => id === session.record?.id && session.catchUp());
document.addEventListener("visibilitychange", () => session.catchUp());

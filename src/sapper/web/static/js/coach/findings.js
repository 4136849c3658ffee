// All that the engine knows about a position: on the board, and in words beside it.

import { Latest } from "../api.js";
import { badge, button, element, fill, paragraph, verdict } from "../dom.js";
import { cellList, cellName, count, percent } from "../words.js";
import { dropUnseenRanking, rankingOffer } from "./ranking.js";

export function wrongFlagsLine(cells) {
  if (!cells.length) return null;
  const flags = cells.length === 1 ? "Wrong flag" : "Wrong flags";
  return element("p", {}, badge("bad", flags), ` on ${cellList(cells)}: no mine can be there.`);
}

export function adviceLines({ reason, win_probability, runners_up, fifty_fifties }, question) {
  const next = runners_up
    .slice(0, 3)
    .map(({ cell, mine_probability }) => `${cellName(cell)} at ${percent(mine_probability)}`);
  const chance = win_probability !== null && `Perfect play wins ${percent(win_probability)} from here.`;
  return [
    paragraph(reason),
    chance && !/\bwin/.test(reason) && paragraph(chance),
    ...fifty_fifties
      .slice(0, 3)
      .map((cells) => paragraph(`No clue can ever tell apart ${cellList(cells)}.`, "muted")),
    next.length > 0 && paragraph(`Next best, with their risk: ${next.join(", ")}.`, "muted"),
    next.length > 0 && rankingOffer(question),
  ];
}

export class Findings {
  #analysed = false;
  #marks = {};
  #hidden = false;
  #scrolls = false;
  #board;
  #panel;
  #work = new Latest();

  constructor(board, panel) {
    this.#board = board;
    this.#panel = panel;
  }

  clear() {
    this.#work.cancel();
    this.#say({});
  }

  /** Takes the marks off the board, or puts them back. */
  hide(hidden) {
    this.#hidden = hidden;
    this.#board.mark("findings", hidden ? {} : this.#marks);
  }

  /**
   * `question` is the body for the routes `analyze` and `advise`. With `scroll`, the board goes to
   * a clash or to the best guess, and to a safe cell too if the position `isNew`. A `guessLine` goes
   * before the advice on a guess.
   */
  async show(question, { scroll, isNew = false, guessLine }) {
    this.#scrolls = scroll;
    this.#analysed = false;
    // The last findings stay for a moment, or the board would flicker at every move.
    const slow = setTimeout(() => this.#say({}, paragraph("Counting the layouts…", "muted")), 200);
    const job = async (call, signal) => {
      signal.addEventListener("abort", () => clearTimeout(slow));
      const analysis = await call("analyze", question).finally(() => clearTimeout(slow));
      this.#analysed = true;
      const { safe, mines, wrong_flags, mine_probability } = analysis;
      const marks = { safe, mine: mines, wrong: wrong_flags, chances: mine_probability };
      const lines = summary(analysis);
      const guess = !safe.length && mine_probability && analysis.undecided > 0;
      this.#say(marks, ...lines, guess && paragraph("Weighing the guesses…", "waiting"));
      if (isNew) this.#scrollTo(safe[0]);
      if (!guess) return;
      const advice = await call("advise", question);
      const advised = [guessLine, ...adviceLines(advice, question)];
      this.#say({ ...marks, best: [advice.cell] }, lines[0], ...advised, ...lines.slice(1));
      this.#scrollTo(advice.cell);
    };
    await this.#work.run(job, (refusal) => {
      this.#refused(refusal);
      const again = () => this.show(question, { scroll, isNew, guessLine });
      if (refusal.kind === "Cancelled") this.#panel.lastChild.append(" ", button("Try again", again, "link"));
    });
  }

  #refused({ kind, message, details }) {
    if (this.#analysed) this.#panel.lastChild.replaceWith(paragraph(message, "problem"));
    else if (kind === "ImpossiblePosition") {
      this.#say({ clash: details.clues }, verdict("bad", "This cannot happen"), paragraph(message));
      this.#scrollTo(details.clues[0]);
    } else if (kind === "BudgetExceeded") {
      const marks = { safe: details.safe, mine: details.mines };
      const proven = paragraph("Any cells proven until then are marked.", "muted");
      this.#say(marks, verdict("warn", "Too hard to count"), paragraph(message), proven);
    } else this.#say({}, paragraph(message, "problem"));
  }

  #scrollTo(cell) {
    if (cell && this.#scrolls && !this.#hidden) this.#board.viewport.bringIntoView(cell);
  }

  #say(marks, ...lines) {
    this.#marks = marks;
    this.hide(this.#hidden);
    fill(this.#panel, ...lines);
    dropUnseenRanking();
  }
}

function summary({ safe, mines, wrong_flags, mine_probability, undecided }) {
  let heading = verdict("good", count(safe.length, "cell is", "cells are") + " safe");
  if (!safe.length) {
    heading = undecided ? verdict("chance", "No cell is safe") : verdict("good", "Nothing to open");
  }
  const key = [
    safe.length > 0 && "✓ is safe.",
    mines.length > 0 && `◆ is a certain mine (${mines.length.toLocaleString("en")} in all).`,
    undecided > 0 && mine_probability && "A number is the chance of a mine, in percent.",
    !mine_probability && "Give the number of mines to see probabilities and advice.",
  ];
  return [
    heading,
    wrongFlagsLine(wrong_flags),
    paragraph(key.filter(Boolean).join(" "), "muted"),
    safe.length > 0 && paragraph(`Open ${cellList(safe)}.`),
  ];
}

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

/**
 * `recommend(cell, ranked)` is told which guess a ranking stars, and the cells that it lists.
 * A game with fair guesses gives its `fairLine`. Risks and chances of winning do not hold there.
 */
export function adviceLines(advice, question, recommend, fairLine) {
  if (fairLine) return [fairLine, paragraph(`${cellName(advice.cell)} will do.`)];
  const { reason, win_probability, runners_up, fifty_fifties } = advice;
  const why = paragraph(reason);
  function ranked(cell, listed) {
    const isAdvised = String(cell) === String(advice.cell);
    fill(why, ...paragraph(isAdvised ? reason : `Played out, ${cellName(cell)} wins most often.`).childNodes);
    others.hidden = true;
    recommend(cell, listed);
  }
  const next = runners_up
    .slice(0, 3)
    .map(({ cell, mine_probability }) => `${cellName(cell)} at ${percent(mine_probability)}`);
  const chance = win_probability !== null && `Perfect play wins ${percent(win_probability)} from here.`;
  const others = paragraph(`Next best, with their risk: ${next.join(", ")}.`, "muted");
  return [
    why,
    chance && !/\bwin/.test(reason) && paragraph(chance),
    ...fifty_fifties
      .slice(0, 3)
      .map((cells) => paragraph(`No clue can ever tell apart ${cellList(cells)}.`, "muted")),
    next.length > 0 && others,
    next.length > 0 && rankingOffer(question, ranked),
  ];
}

export class Findings {
  #analysed = false;
  #marks = {};
  #hidden = false;
  #scrolls = false;
  #board;
  #panel;
  #layer;
  #work = new Latest();

  constructor(board, panel, layer = "findings") {
    this.#layer = layer;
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
    this.#board.mark(this.#layer, hidden ? {} : this.#marks);
  }

  /**
   * `question` is the body for the routes `analyze` and `advise`. With `scroll`, the board goes to
   * a clash or to the best guess, and to a safe cell too if the position `isNew`. A `guessLine` says
   * that guesses are fair. `describe` takes the place of `summary`, and `offer` gives a line
   * to go under a clash. If the position `isAssumed`, no cell is marked as proven.
   */
  async show(question, options) {
    const { scroll, isNew = false, guessLine, describe = summary } = options;
    this.#scrolls = scroll;
    this.#analysed = false;
    // The last findings stay for a moment, or the board would flicker at every move.
    const slow = setTimeout(() => this.#say({}, paragraph("Counting the layouts…", "muted")), 200);
    const job = async (call, signal) => {
      signal.addEventListener("abort", () => clearTimeout(slow));
      const analysis = await call("analyze", question).finally(() => clearTimeout(slow));
      this.#analysed = true;
      const { marks, lines, guess } = describe(analysis);
      this.#say(marks, ...lines, guess && paragraph("Weighing the guesses…", "waiting"));
      if (isNew) this.#scrollTo(marks.safe?.[0] ?? marks.ifSafe?.[0]);
      if (!guess) return;
      const advice = await call("advise", question);
      const recommend = (cell, ranked) => this.#mark({ ...marks, best: [cell], area: ranked });
      const advised = adviceLines(advice, question, recommend, guessLine);
      this.#say({ ...marks, best: [advice.cell] }, lines[0], ...advised, ...lines.slice(1));
      this.#scrollTo(advice.cell);
    };
    await this.#work.run(job, (refusal) => {
      this.#refused(refusal, options);
      const again = () => this.show(question, options);
      if (refusal.kind === "Cancelled") this.#panel.lastChild.append(" ", button("Try again", again, "link"));
    });
  }

  #refused({ kind, message, details }, { offer, isAssumed }) {
    if (this.#analysed) this.#panel.lastChild.replaceWith(paragraph(message, "problem"));
    else if (kind === "ImpossiblePosition") {
      this.#say({ clash: details.clues }, verdict("bad", "This cannot happen"), offer?.(details), paragraph(message));
      this.#scrollTo(details.clues[0]);
    } else if (kind === "BudgetExceeded") {
      const { safe, mines } = details;
      const marks = isAssumed ? { ifSafe: safe, ifMine: mines } : { safe, mine: mines };
      const proven = paragraph("Any cells proven until then are marked.", "muted");
      this.#say(marks, verdict("warn", "Too hard to count"), paragraph(message), proven);
    } else this.#say({}, paragraph(message, "problem"));
  }

  #scrollTo(cell) {
    if (cell && this.#scrolls && !this.#hidden) this.#board.viewport.bringIntoView(cell);
  }

  #mark(marks) {
    this.#marks = marks;
    this.hide(this.#hidden);
  }

  #say(marks, ...lines) {
    this.#mark(marks);
    fill(this.#panel, ...lines);
    dropUnseenRanking();
  }
}

export const needsGuess = ({ safe, undecided, mine_probability, is_part }) =>
  !safe.length && undecided > 0 && Boolean(mine_probability || is_part);

function heading({ safe, undecided, is_part, only_unseen }) {
  if (safe.length) return verdict("good", count(safe.length, "cell is", "cells are") + " safe");
  if (only_unseen) return verdict("chance", "Safe cells: none while a cell is unseen");
  if (is_part) return verdict("chance", "Safe cells: none in the part shown");
  return undecided ? verdict("chance", "No cell is safe") : verdict("good", "Nothing to open");
}

/** The `marks` for the board, the `lines` beside it, and whether to ask for the best `guess`. */
export function summary(analysis) {
  const { safe, mines, wrong_flags, mine_probability, undecided, is_part } = analysis;
  const key = [
    safe.length > 0 && "✓ is safe.",
    mines.length > 0 && `◆ is a certain mine (${mines.length.toLocaleString("en")} in all).`,
    undecided > 0 && mine_probability && "A number is the chance of a mine, in percent.",
    !mine_probability && !is_part && "Give the number of mines, or a density, to see probabilities and advice.",
  ];
  const lines = [
    heading(analysis),
    safe.length > 0 && paragraph(`Open ${cellList(safe)}.`),
    wrongFlagsLine(wrong_flags),
    paragraph(key.filter(Boolean).join(" "), "muted"),
  ];
  const marks = { safe, mine: mines, wrong: wrong_flags, chances: mine_probability };
  return { marks, lines, guess: needsGuess(analysis) };
}

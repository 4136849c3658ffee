// A proof, one step at a time: its groups and clues on the board, and its caption beside it.

import { GROUP_COLOURS } from "../board/tiles.js";
import { button, element, fill, paragraph } from "../dom.js";
import { count, range } from "../words.js";

export class Proof {
  element = element("div", { className: "proof stack" });
  #board;
  #steps;
  #onStep;
  #isAssumed;
  /** The step on show, as an index into all of them. */
  #at;
  #folded = true;
  #place = element("span", { className: "muted" });
  #fold = button("", () => this.#toggleFold(), "link");
  #text = element("div", { className: "stack" });

  /** It draws on the board's layer "proof", and calls `onStep` whenever it shows another step. */
  constructor(board, steps, onStep, { isAssumed = false } = {}) {
    this.#isAssumed = isAssumed;
    this.#board = board;
    this.#steps = steps;
    this.#onStep = onStep;
    const foldable = steps.some((step) => step.routine);
    const head = element("div", { className: "row spread" }, this.#place, foldable && this.#fold);
    fill(this.element, steps.length > 1 && head, this.#text);
    const turned = () => (this.element.isConnected ? this.#show() : board.viewport.removeEventListener("turn", turned));
    board.viewport.addEventListener("turn", turned);
    [this.#at] = this.#pages;
    this.#show();
  }

  get atStart() {
    return this.#at === this.#pages[0];
  }

  get atEnd() {
    return this.#at === this.#steps.length - 1;
  }

  step(by) {
    this.#goTo(this.#pages[this.#pages.indexOf(this.#at) + by]);
  }

  /** Moves on past each step whose cells the player has now flagged or opened. */
  follow() {
    const { grid } = this.#board;
    const isDone = ({ safe, mines }) =>
      safe.every((cell) => grid.isOpen(cell)) && mines.every((cell) => grid.at(cell) === "F");
    const next = this.#pages.find((at) => at >= this.#at && !isDone(this.#steps[at]));
    this.#goTo(next ?? this.#steps.length - 1);
  }

  /** The indices of the steps that are not folded away. */
  get #pages() {
    return [...this.#steps.keys()].filter((at) => !(this.#folded && this.#steps[at].routine));
  }

  #toggleFold() {
    this.#folded = !this.#folded;
    this.#goTo(this.#pages[0]);
  }

  #goTo(at) {
    this.#at = at;
    this.#show();
    this.#onStep();
  }

  #show() {
    const step = this.#steps[this.#at];
    const pages = this.#pages;
    const obvious = count(this.#steps.filter(({ routine }) => routine).length, "obvious step");
    const place = `Step ${pages.indexOf(this.#at) + 1} of ${pages.length}`;
    this.#place.textContent = pages.length > 1 ? place : "The step that matters";
    this.#fold.textContent = `${this.#folded ? "Show" : "Fold"} ${obvious}`;
    this.#fold.setAttribute("aria-expanded", !this.#folded);
    fill(this.#text, caption({ ...step, caption: this.#board.asSeen(step.caption) }), step.groups.length > 1 && key(step.groups));

    const { clues, groups } = step;
    const [safe, mine] = ["safe", "mines"].map((kind) => [...step[kind], ...this.#premises(kind)]);
    const wrong = safe.filter((cell) => this.#board.grid.at(cell) === "F");
    const proven = this.#isAssumed ? { ifSafe: safe, ifMine: mine } : { safe, mine, wrong };
    this.#board.mark("proof", { clue: clues, groups, ...proven });
    const lit = [...clues, ...safe, ...mine, ...groups.flatMap(({ cells }) => cells)];
    this.#board.goTo(step.safe[0] ?? step.mines[0] ?? lit[0] ?? this.#board.cursor, lit);
  }

  /** The "safe" cells or the "mines" of earlier steps that bear on this one. */
  #premises(kind) {
    const { clues, uses_total } = this.#steps[this.#at];
    const near = new Set(clues.flatMap((clue) => this.#board.around(clue)).map(String));
    const earlier = this.#steps.slice(0, this.#at).flatMap((step) => step[kind]);
    return earlier.filter((cell) => uses_total || near.has(String(cell)));
  }
}

function letter(label, order) {
  const made = element("b", { className: "letter" }, label);
  made.style.setProperty("--group", `var(--group-${order % GROUP_COLOURS})`);
  return made;
}

/** The step's words, with each group's letter in its colour. */
function caption({ caption: words, groups }) {
  const labels = groups.map(({ label }) => label);
  // The name of a pattern, such as "A 1-2-1", begins with an article.
  const parts = words.split(/\b([A-Z]+)\b(?! \d| hole\b| triangle\b| chain\b)/).map((part) => {
    const order = labels.indexOf(part);
    return order < 0 ? [...paragraph(part).childNodes] : letter(part, order);
  });
  return element("p", {}, ...parts.flat());
}

function key(groups) {
  const entry = ({ label, least, most, unshown }, order) => {
    const mines = most ? `${range([least, most], "–")} ${most === 1 ? "mine" : "mines"}` : "safe";
    return element("li", {}, letter(label, order), mines, unshown.length > 0 && ` (${unshown.length} not shown)`);
  };
  return element("ul", { className: "groups muted" }, ...groups.map(entry));
}

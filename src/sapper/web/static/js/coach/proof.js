// A proof, one frame at a time: its groups and clues on the board, and its caption beside it.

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
  /** The frame on show, among those of that step. */
  #frame = 0;
  #folded;
  #place = element("span", { className: "muted" });
  #fold = button("", () => this.#toggleFold(), "link");
  #text = element("div", { className: "stack" });

  /** It draws on the board's layer "proof", and calls `onStep` whenever it shows another frame. */
  constructor(board, steps, onStep, { isAssumed = false, folded = true } = {}) {
    this.#folded = folded;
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
    return this.#at === this.#pages[0] && this.#frame === 0;
  }

  get atEnd() {
    return this.#at === this.#steps.length - 1 && this.#frame === lastFrame(this.#steps[this.#at]);
  }

  step(by) {
    const frame = this.#frame + by;
    if (frame >= 0 && frame <= lastFrame(this.#steps[this.#at])) return this.#goTo(this.#at, frame);
    const at = this.#pages[this.#pages.indexOf(this.#at) + by];
    this.#goTo(at, by < 0 ? lastFrame(this.#steps[at]) : 0);
  }

  /** Moves on past each step whose cells the player has now flagged or opened. */
  follow() {
    const { grid } = this.#board;
    const isDone = ({ safe, mines }) =>
      safe.every((cell) => grid.isOpen(cell)) && mines.every((cell) => grid.at(cell) === "F");
    const next = this.#pages.find((at) => at >= this.#at && !isDone(this.#steps[at]));
    const at = next ?? this.#steps.length - 1;
    this.#goTo(at, at === this.#at ? this.#frame : 0);
  }

  /** The indices of the steps that are not folded away. */
  get #pages() {
    return [...this.#steps.keys()].filter((at) => !(this.#folded && this.#steps[at].routine));
  }

  #toggleFold() {
    this.#folded = !this.#folded;
    this.#goTo(this.#pages[0]);
  }

  #goTo(at, frame = 0) {
    this.#at = at;
    this.#frame = frame;
    this.#show();
    this.#onStep();
  }

  #show() {
    const step = pictureOf(this.#steps[this.#at], this.#frame);
    const pages = this.#pages;
    const obvious = count(this.#steps.filter(({ routine }) => routine).length, "obvious step");
    const place = `Step ${pages.indexOf(this.#at) + 1} of ${pages.length}`;
    this.#place.textContent = pages.length > 1 ? place : "The step that matters";
    this.#fold.textContent = `${this.#folded ? "Show" : "Fold"} ${obvious}`;
    this.#fold.setAttribute("aria-expanded", !this.#folded);
    fill(this.#text, caption({ ...step, caption: this.#board.asSeen(step.caption) }), step.groups.length > 1 && key(step.groups));

    if (step.part) this.#text.append(paragraph(step.part, "muted"));
    const { clues, groups, supposed } = step;
    const [safe, mine] = ["safe", "mines"].map((kind) => [...step[kind], ...this.#premises(kind)]);
    const wrong = safe.filter((cell) => this.#board.grid.at(cell) === "F");
    const proven = this.#isAssumed ? { ifSafe: safe, ifMine: mine } : { safe, mine, wrong };
    this.#board.mark("proof", { [step.breaks ? "clash" : "clue"]: clues, groups, ...supposed, ...proven });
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

const lastFrame = ({ frames }) => Math.max(frames.length - 1, 0);

/** What to draw and say at one frame of a step. A step of one frame is its own picture. */
function pictureOf(step, at) {
  const { frames, title } = step;
  if (frames.length < 2) return step;
  const { kind, clues, groups, caption, depth } = frames[at];
  const outright = frames.slice(0, at + 1).findLast((frame) => !frame.depth) ?? { safe: [], mines: [] };
  const { safe, mines } = at === lastFrame(step) ? step : outright;
  const names = new Set([...safe, ...mines].map(String));
  const others = (cells) => cells.filter((cell) => depth > 0 && !names.has(String(cell)));
  const supposed = depth > 0 && { ifSafe: others(frames[at].safe), ifMine: others(frames[at].mines) };
  const hollow = supposed && supposed.ifSafe.length + supposed.ifMine.length > 0;
  const part = `Part ${at + 1} of ${frames.length}.${hollow ? " A hollow mark is only supposed." : ""}`;
  return { clues, groups, caption: `${title} ${caption}`, safe, mines, supposed, part, breaks: kind === "breaks" };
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

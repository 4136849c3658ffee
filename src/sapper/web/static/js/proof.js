// A proof, one step at a time, with each step's clues lit on the board.

import { element, fill, iconButton, paragraph } from "./dom.js";

export class Proof {
  element = element("div", { className: "proof stack" });
  #board;
  #steps;
  #onStep;
  #at = 0;
  #place = paragraph("", "muted");
  #text = element("div");
  #back = iconButton("back", "Previous step", () => this.step(-1));
  #next = iconButton("next", "Next step", () => this.step(1));

  /** It draws on the board's layer "proof". */
  constructor(board, steps, onStep = () => {}) {
    this.#board = board;
    this.#steps = steps;
    this.#onStep = onStep;
    const head = element("div", { className: "row tight" }, this.#place, this.#back, this.#next);
    fill(this.element, steps.length > 1 && head, this.#text);
    this.#show();
  }

  get finished() {
    return this.#at === this.#steps.length - 1;
  }

  step(by) {
    this.#at += by;
    this.#show();
    this.#onStep();
  }

  #show() {
    const { clues, text, safe, mines } = this.#steps[this.#at];
    const soFar = this.#steps.slice(0, this.#at + 1);
    this.#place.textContent = `Step ${this.#at + 1} of ${this.#steps.length}`;
    fill(this.#text, paragraph(text));
    this.#back.disabled = this.#at === 0;
    this.#next.disabled = this.finished;
    this.#board.mark("proof", {
      clue: clues,
      area: [...safe, ...mines],
      safe: soFar.flatMap((step) => step.safe),
      mine: soFar.flatMap((step) => step.mines),
    });
    this.#board.goTo(safe[0] ?? mines[0] ?? clues[0]);
  }
}

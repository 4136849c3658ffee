// @ts-check
// A proof with its own buttons, for a panel whose main buttons do something else.

import { button, element, enable, iconButton } from "../dom.js";
import { Proof } from "./proof.js";

/**
 * @param {import("../board/board.js").Board} board
 * @param {object[]} steps
 * @param {{ folded?: boolean, onClose?: () => void }} [options]
 * @returns {HTMLElement}
 */
export function walkthrough(board, steps, { folded = true, onClose } = {}) {
  const back = iconButton("back", "Previous step", () => proof.step(-1));
  const next = button("Next step", () => proof.step(1), "grow");
  const close = onClose && iconButton("close", "Close the proof", onClose);
  const buttons = element("div", { className: "row" }, back, next, close);
  function showButtons() {
    enable(back, !proof.atStart);
    enable(next, !proof.atEnd);
    buttons.hidden = proof.atStart && proof.atEnd && !close;
  }
  const proof = new Proof(board, steps, showButtons, { folded });
  showButtons();
  return element("div", { className: "walkthrough stack" }, buttons, proof.element);
}

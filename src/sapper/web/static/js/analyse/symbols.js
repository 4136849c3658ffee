// @ts-check
// The question of what each unknown symbol in a pasted grid means.

import { element, setOptions } from "../dom.js";

/** Sapper's own symbol for each meaning, and its name. */
const MEANINGS = [
  ["", "Choose…"],
  ["?", "A covered cell"],
  ["F", "A flag"],
  ["0", "An open cell with no mine around it"],
  ...[..."12345678"].map((number) => [number, `The number ${number}`]),
  ["*", "A mine"],
  [".", "A safe cell, in a layout of mines"],
  ["N", "A cell that is not seen"],
  ["S", "An open cell whose number is not known"],
];

/**
 * @param {string[]} symbols As they are written in the grid.
 * @param {Record<string, string>} chosen The answers given so far.
 * @param {(key: Record<string, string>) => void} onAnswer
 * @returns {HTMLFormElement}
 */
export function symbolsQuestion(symbols, chosen, onAnswer) {
  const form = element("form", { className: "stack" });
  const lists = symbols.map((symbol) => {
    const list = element("select", { required: true });
    setOptions(list, MEANINGS);
    list.value = Object.hasOwn(chosen, symbol) ? chosen[symbol] : "";
    const question = `What does ${symbol.trim() ? `“${symbol}”` : "a blank cell"} mean?`;
    list.setAttribute("aria-label", question);
    form.append(element("label", { className: "symbol" }, question, list));
    return list;
  });
  form.append(element("button", { className: "primary" }, "Read it that way"));
  form.addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    onAnswer(Object.fromEntries(symbols.map((symbol, at) => [symbol, lists[at].value])));
  });
  return form;
}

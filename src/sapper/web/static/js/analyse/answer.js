// @ts-check
// The answer in Analyse, in two parts: what is sure, and then what follows if the assumptions hold.

import { Latest } from "../api.js";
import { Grid, SIDES } from "../board/grid.js";
import { Findings, needsGuess, summary } from "../coach/findings.js";
import { $, button, element, fill, paragraph } from "../dom.js";
import { cellList, count } from "../words.js";
import { board } from "./editor.js";
import { edit, subject } from "./subject.js";
import { ignoreSecondTap } from "../taps.js";

/**
 * @typedef {[row: number, column: number]} Cell
 * @typedef {{ kind: string, text: string, confirmed: string }} Assumption
 * @typedef {object} Analysis The reply of the route `analyze`.
 * @property {Cell[]} safe
 * @property {Cell[]} mines
 * @property {Cell[]} wrong_flags
 * @property {Cell[]} rest_on_edges
 * @property {number} undecided
 * @property {boolean} is_part
 * @property {boolean} only_unseen
 * @property {(number | null)[][] | null} mine_probability
 */

const sure = new Findings(board, $("findings"));
const assumed = new Findings(board, $("assumed"), "assumed");
const listing = new Latest();
/** @type {Cell[]} The cells that are certain only if the assumptions hold. */
let assumedCells = [];

/** @param {string} position */
const about = (position) => ({ position, trust_flags: Boolean(subject.trust), density: subject.density });

/** @type {(cells: Cell[], others: Cell[]) => Cell[]} */
function without(cells, others) {
  const names = new Set(others.map(String));
  return cells.filter((cell) => !names.has(String(cell)));
}

/** @param {boolean} scroll Whether the board is to go to the move. */
export function showAnswer(scroll) {
  clearAssumed();
  const { position, likely } = subject;
  const options = { scroll, isNew: scroll, offer: offerPart };
  // With a likely position, the edges that it assumes are among its assumptions.
  const edges_unstated = Boolean(subject.edgesUnstated) && !likely;
  /** @type {(found: Analysis) => object} */
  const describe = (found) => {
    if (likely) return besideLikely(found, scroll);
    const isStuck = edges_unstated && !found.safe.length && found.undecided > 0;
    return found.rest_on_edges.length || isStuck ? besideEdges(found, scroll) : summary(found);
  };
  sure.show({ ...about(position), edges_unstated }, { ...options, describe, isAssumed: edges_unstated });
}

export function clearAnswer() {
  sure.clear();
  clearAssumed();
}

/** @param {boolean} isHidden Whether the marks are off the board. */
export function hideAnswer(isHidden) {
  sure.hide(isHidden);
  assumed.hide(isHidden);
}

/**
 * The `question` that proves a cell, with the `condition` if it is certain only on one.
 * @param {Cell} cell
 */
export function groundsOf(cell) {
  if (without([cell], assumedCells).length) return { question: about(subject.position), condition: "" };
  return { question: about(subject.likely ?? subject.position), condition: $("condition").textContent };
}

function clearAssumed() {
  listing.cancel();
  assumed.clear();
  assumedCells = [];
  $("assuming").hidden = true;
}

/**
 * The sure part, kept short so that the other is in sight too.
 * @param {Analysis} found
 */
function surePart(found) {
  const { marks, lines } = summary({ ...found, mine_probability: null });
  return { marks, lines: lines.slice(0, -1), guess: false };
}

/**
 * What `found` adds to the cells that are `known` for sure.
 * @param {Analysis} found
 * @param {Analysis} known
 */
function assumedPart(found, known) {
  const [ifSafe, ifMine] = [without(found.safe, known.safe), without(found.mines, known.mines)];
  assumedCells = [...ifSafe, ...ifMine];
  const more = known.safe.length ? "more " : "";
  const safe = `${count(ifSafe.length, `${more}cell is`, `${more}cells are`)} safe: ${cellList(ifSafe)}.`;
  const guess = needsGuess(found);
  const key = [
    "A solid ✓ or ◆ is sure, and a hollow one holds only then.",
    found.mine_probability && found.undecided > 0 && "So do the risks, in percent.",
  ];
  // The advice on a guess goes after the first line, and says all that this one would.
  const first = !guess && paragraph(ifSafe.length ? safe : `No ${more && "other "}cell is safe.`);
  const lines = [first, paragraph(key.filter(Boolean).join(" "), "muted")];
  return { marks: { ifSafe, ifMine, chances: found.mine_probability }, lines, guess };
}

/**
 * @param {Analysis} known
 * @param {boolean} scroll
 */
function besideLikely(known, scroll) {
  const { position, likely } = subject;
  /** @param {(route: string, body: object) => Promise<{ assumptions: Assumption[] }>} call */
  async function list(call) {
    const { assumptions } = await call("assume", { position, likely });
    // An assumed total says nothing while a side is cut off.
    if (!assumptions.length) return sure.show(about(position), { scroll, isNew: scroll });
    showAssumptions(assumptions.map(({ text }) => text), confirmations(assumptions));
    showAssumed(known, scroll);
  }
  listing.run(list, (/** @type {Error} */ { message }) => $("findings").append(paragraph(message, "problem")));
  return surePart(known);
}

/**
 * A typed grid is taken as a whole board, but may be a fragment.
 * @param {Analysis} found
 * @param {boolean} scroll
 */
function besideEdges(found, scroll) {
  /** @param {Cell[]} cells */
  const firm = (cells) => without(cells, found.rest_on_edges);
  const [safe, mines, wrong_flags] = [found.safe, found.mines, found.wrong_flags].map(firm);
  const known = { ...found, safe, mines, wrong_flags, is_part: true };
  const text = "these are the board's edges";
  const confirm = choice("Confirm edges", `Confirm that ${text}`, { edgesUnstated: false });
  showAssumptions([text], [confirm, paragraph("Or tap a side that is cut off.", "muted")]);
  showAssumed(known, scroll);
  return surePart(known);
}

/**
 * @param {Analysis} known
 * @param {boolean} mayScroll A cell that is safe for sure comes first.
 */
function showAssumed(known, mayScroll) {
  const scroll = mayScroll && !known.safe.length;
  const describe = (/** @type {Analysis} */ found) => assumedPart(found, known);
  const options = { scroll, isNew: scroll, describe, isAssumed: true, offer: dropConfirmations };
  assumed.show(about(subject.likely ?? subject.position), options);
}

/** Assumptions that no layout fits cannot be confirmed. */
function dropConfirmations() {
  for (const each of $("confirm").querySelectorAll("[title^=Confirm]")) each.remove();
}

/**
 * @param {string[]} texts
 * @param {HTMLElement[]} controls
 */
function showAssumptions(texts, controls) {
  $("condition").textContent = `If ${new Intl.ListFormat("en-GB").format(texts)}:`;
  fill($("confirm"), ...controls);
  $("assuming").hidden = false;
}

/** @param {Assumption[]} assumptions */
function confirmations(assumptions) {
  const each = assumptions.map(({ kind, text, confirmed }) => {
    if (kind === "cells") return choice("Check cells", "Check the doubtful cells", { skipped: false });
    return choice(`Confirm ${kind}`, `Confirm that ${text}`, { position: confirmed, edgesUnstated: false });
  });
  const all = { position: subject.likely, doubtful: /** @type {Cell[]} */ ([]), edgesUnstated: false };
  if (each.length > 1) each.push(choice("All", "Confirm all of that", all));
  return [...each, choice("No", "Assume none of that", { likely: null, doubtful: [] })];
}

/**
 * @param {string} label
 * @param {string} title
 * @param {object} changes What a tap does to the subject.
 * @returns {HTMLButtonElement}
 */
function choice(label, title, changes) {
  const made = button(label, () => {
    edit(changes);
    board.element.focus({ preventScroll: true });
    ignoreSecondTap();
  });
  made.title = title;
  made.setAttribute("aria-label", title);
  return made;
}

/**
 * The engine names sides that are enough, but any other may be cut off too. So those are only likely.
 * @param {{ fits_cut_off: string[] }} clash
 */
function offerPart({ fits_cut_off: sides }) {
  if (!sides.length) return null;
  const grid = Grid.parse(subject.position);
  const label = "Take it as part of a board";
  const changes = { position: String(grid.cut(SIDES)), likely: String(grid.cut(sides)) };
  return element("p", {}, choice(label, label, changes));
}

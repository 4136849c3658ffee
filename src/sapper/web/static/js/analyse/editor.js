// The board of Analyse, and what changes it: the brushes, the keys and the fields of its size.

import { about } from "../about.js";
import { Board } from "../board/board.js";
import { listen } from "../board/gestures.js";
import { Grid, NUMBERS } from "../board/grid.js";
import { MARK, swatch } from "../board/tiles.js";
import { $, button, enable, fill, press, setOptions } from "../dom.js";
import { gridIn, wordsOf } from "../game/grids.js";
import { capital } from "../words.js";
import { canUndo, edit, edits, inBoth, replace, resize, setTopology, setTotal, subject, undo } from "./subject.js";

const SHAPE_FIELDS = ["shape-width", "shape-height", "shape-mines"].map($);

export const board = new Board($("analyse-board"));

/** Fires "ask", with the cell, at a click that does not paint; "brush"; and "checked". */
export const editor = new EventTarget();

/** The symbol that a click paints, or null if a click asks why. */
export let brush = null;

export function showSubject() {
  const grid = Grid.parse(subject.position);
  board.show(grid);
  showTopology(grid);
  [grid.width, grid.height, grid.mines].forEach((value, at) => (SHAPE_FIELDS[at].value = value));
  $("shape-mines").placeholder = `${(subject.likely && Grid.parse(subject.likely).mines) ?? ""}?`;
  $("density-field").hidden = grid.mines !== null && !grid.cutOff.length;
  $("density").value = subject.density ? Number((100 * subject.density).toFixed(6)) : "";
  $("trust-flags").checked = subject.trust;
  enable($("unpaint"), canUndo());
}

function showTopology({ spec }) {
  const chosen = gridIn(spec);
  const isGraph = chosen.name === "graph";
  $("shape-grid").value = isGraph ? "graph" : wordsOf(chosen);
  for (const id of ["shape-grid", "shape-width", "shape-height"]) $(id).disabled = isGraph;
  const { shape } = board;
  shape.ready.then(() => shape === board.shape && showBrushes());
}

const isPaintable = (symbol) => NUMBERS.indexOf(symbol) <= board.shape.mostNeighbours;

function showBrushes() {
  for (const each of $("brushes").children) each.hidden = each !== why && !isPaintable(each.value);
  if (brush && !isPaintable(brush)) why.click();
}

/** Returns whether that changed anything. */
export function paint(cells, symbol, options) {
  const { position, likely } = inBoth((grid) => grid.painted(cells, symbol));
  const doubtful = subject.doubtful?.filter((cell) => !cells.some((other) => `${other}` === `${cell}`));
  if (position === subject.position && doubtful?.length === subject.doubtful?.length) return false;
  edit({ position, likely, doubtful }, options);
  return true;
}

/** A quick drag reports few cells, so the lines between them are painted too. */
function stroke() {
  let last = null;
  let joined = false;
  return (cell) => {
    const { grid, viewport } = board;
    const line = viewport.places.between(grid.index(last ?? cell), grid.index(cell));
    joined = paint(line.map((index) => grid.cell(index)), brush, { joined }) || joined;
    last = cell;
  };
}

const SYMBOLS = [..."?F", ...NUMBERS, ..."NS"];
const NAMES = { "?": "a covered cell", F: "a flag", N: "an unseen cell", S: "an open cell with no number" };

export function symbolButton(symbol, verb, onclick) {
  const title = `${verb} ${NAMES[symbol] ?? NUMBERS.indexOf(symbol)}`;
  const made = Object.assign(button(swatch(symbol, MARK.zero), onclick), { title, value: symbol });
  made.setAttribute("aria-label", title);
  return made;
}

function chooseBrush(symbol, { currentTarget }) {
  brush = symbol;
  press($("brushes"), currentTarget);
  editor.dispatchEvent(new Event("brush"));
}

function reshape({ target }) {
  if (target === $("shape-grid")) return setTopology(target.value);
  if (!$("shape").reportValidity()) return;
  const [width, height, mines] = SHAPE_FIELDS.map((field) => field.valueAsNumber);
  const total = Number.isNaN(mines) ? null : mines;
  if (width === board.grid.width && height === board.grid.height) setTotal(total);
  else resize(width, height, total);
}

listen(board, {
  primary(cell) {
    if (brush) paint([cell], brush);
    else editor.dispatchEvent(new CustomEvent("ask", { detail: cell }));
  },
  flag: (cell) => paint([cell], board.grid.at(cell) === "F" ? "?" : "F"),
  stroke: () => brush && stroke(),
  key(cell, key) {
    const symbol = ["Backspace", "Delete"].includes(key) ? "?" : key.toUpperCase();
    if (!SYMBOLS.includes(symbol) || !isPaintable(symbol)) return false;
    paint([cell], symbol);
    return true;
  },
});

const why = button("Why?", (event) => chooseBrush(null, event));
why.title = "Ask why a cell is safe or a mine";
const brushFor = (symbol) => symbolButton(symbol, "Paint", (event) => chooseBrush(symbol, event));
fill($("brushes"), why, ...SYMBOLS.map(brushFor));
press($("brushes"), why);
for (const each of $("brushes").children) each.hidden = NUMBERS.indexOf(each.value) > 8;

about.then(({ limits, grids }) => {
  $("shape-width").max = $("shape-height").max = limits.side;
  setOptions($("shape-grid"), grids.map((grid) => [wordsOf(grid), capital(grid.name) + (grid.wrap ? ", wrap" : "")]));
  $("shape-grid").append(Object.assign(new Option("Graph", "graph"), { hidden: true }));
  if (board.grid) showTopology(board.grid);
});
edits.addEventListener("change", showSubject);
$("shape").onchange = reshape;
$("shape").onsubmit = (event) => event.preventDefault();
$("density").onchange = ({ target }) => {
  if (target.reportValidity()) edit({ density: target.value ? target.valueAsNumber / 100 : null });
};
$("trust-flags").onchange = () => edit({ trust: $("trust-flags").checked });
$("unpaint").onclick = undo;
$("clear").onclick = () => {
  const symbols = board.grid.symbols.replace(/[^~]/g, "?");
  replace(String(board.grid.but({ symbols, cutOff: [] })), { trust: subject.trust });
};

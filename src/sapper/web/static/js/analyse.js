// Painting a position, and asking the engine about it.

import { Latest } from "./api.js";
import { Board } from "./board.js";
import { $, element, fill, paragraph, press } from "./dom.js";
import { Findings } from "./findings.js";
import { listen } from "./gestures.js";
import { Grid } from "./grid.js";
import { Proof } from "./proof.js";
import { session } from "./session.js";
import { tab } from "./store.js";
import { MARK, swatch } from "./tiles.js";

const EXAMPLE = "9x7/11\n0001?????\n0012?????\n001??????\n1122?????\n?????????\n?????????\n?????????";
const REMEMBERED_EDITS = 200;
const SHAPE_FIELDS = ["shape-width", "shape-height", "shape-mines"].map($);

export const board = new Board($("analyse-board"));
const findings = new Findings(board, $("findings"));
const explaining = new Latest();
const history = [];
/** The symbol that a click paints, or null if a click asks why. */
let brush = null;

/** The position, and the code of the board that it was read from, if any. */
export const subject = tab.get("analysis") ?? { position: EXAMPLE, board: null };

const question = () => ({ position: subject.position, trust_flags: $("trust-flags").checked });

export function setSubject(position, boardCode = null) {
  if (position === subject.position && boardCode === subject.board) return;
  if (history.push({ ...subject }) > REMEMBERED_EDITS) history.shift();
  Object.assign(subject, { position, board: boardCode });
  refresh();
}

export function refresh() {
  const grid = Grid.parse(subject.position);
  tab.set("analysis", subject);
  board.show(grid);
  [grid.width, grid.height, grid.mines].forEach((value, at) => (SHAPE_FIELDS[at].value = value));
  $("unpaint").disabled = !history.length;
  $("play-board-read").hidden = !subject.board;
  closeExplanation();
  findings.show(question());
}

export function stopAnalysing() {
  findings.clear();
  closeExplanation();
}

function closeExplanation() {
  explaining.cancel();
  findings.hide(false);
  board.mark("proof");
  fill($("why"), !brush && paragraph("Click a covered cell to ask why.", "muted"));
}

function explain(cell) {
  closeExplanation();
  if (board.grid.isOpen(cell)) return;
  explaining.run(
    async (call) => {
      const { steps } = await call("explain", { ...question(), cell });
      findings.hide(true);
      const close = element("button", { onclick: closeExplanation }, "Close the proof");
      fill($("why"), new Proof(board, steps).element, close);
    },
    ({ message }) => {
      board.mark("proof", { played: [cell] });
      fill($("why"), paragraph(message, "proof"));
    },
  );
}

function paint(cell, symbol) {
  if (board.grid.at(cell) !== symbol) setSubject(String(board.grid.painted(cell, symbol)));
  return true;
}

function brushButton(symbol) {
  const name = { "?": "a covered cell", F: "a flag" }[symbol] ?? symbol;
  const title = symbol ? `Paint ${name}` : "Ask why a cell is safe or a mine";
  const button = element("button", { title }, symbol ? swatch(symbol, MARK.zero) : "Why?");
  button.setAttribute("aria-label", title);
  button.onclick = () => {
    brush = symbol;
    press($("brushes"), button);
    closeExplanation();
  };
  return button;
}

function reshape() {
  if (!$("shape").reportValidity()) return;
  const [width, height, mines] = SHAPE_FIELDS.map((field) => field.valueAsNumber);
  setSubject(String(board.grid.resized(width, height, Number.isNaN(mines) ? null : mines)));
}

export function setUpPainting({ limits }) {
  $("shape-width").max = $("shape-height").max = limits.side;
  fill($("brushes"), ...[null, ..."?F012345678"].map(brushButton));
  press($("brushes"), $("brushes").firstChild);
}

listen(board, {
  primary: (cell) => (brush ? paint(cell, brush) : explain(cell)),
  flag: (cell) => paint(cell, board.grid.at(cell) === "F" ? "?" : "F"),
  drag: (cell) => brush && paint(cell, brush),
  key(cell, key) {
    const symbol = ["Backspace", "Delete"].includes(key) ? "?" : key;
    return /^[0-8?]$/.test(symbol) && paint(cell, symbol);
  },
});

$("shape").onchange = reshape;
$("shape").onsubmit = (event) => event.preventDefault();
$("trust-flags").onchange = refresh;
$("from-game").onclick = () => setSubject(session.view.position);
$("clear").onclick = () => {
  const { width, height, mines } = board.grid;
  setSubject(String(new Grid(width, height, mines)));
};
$("unpaint").onclick = () => {
  Object.assign(subject, history.pop());
  refresh();
};

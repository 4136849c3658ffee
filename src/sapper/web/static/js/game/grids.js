// @ts-check
// The grid in the form that sets up a game: a named one, or a tiling or holes from a file.

import { about } from "../about.js";
import { Latest, call } from "../api.js";
import { joined, splitSpec } from "../board/grid.js";
import { $, button, element, fill, press } from "../dom.js";
import { capital, count } from "../words.js";

/** @typedef {{ name: string, wrap: boolean, levels: Record<string, string> }} Choice */

/** @type {Record<string, string>} */
const DESCRIPTIONS = {
  square: "Squares, with 8 neighbours",
  hex: "Hexagons, with 6 neighbours",
  triangle: "Triangles, with the 12 that share a corner",
  knight: "The 8 cells a knight's move away",
  cross: "The 4 cells that share a side",
};

/** Fires "choose" at a new grid or wrap-around, with the levels from before it; and "file", with a spec. */
export const gridForm = new EventTarget();

const [wrapSwitch, filePicker, ...sideFields] = /** @type {HTMLInputElement[]} */ (
  ["wrap", "grid-file", "custom-width", "custom-height"].map($)
);
const reading = new Latest();
/** @type {Choice[]} What can be chosen now. */
let choices = [];
let chosen = { name: "square", wrap: false };
/** @type {{ words: string, cells: number }} A graph's or some holes' words. These fix the size. */
let fixed = null;
let fileFormat = "topology";

/** @param {string} spec */
export function gridIn(spec) {
  const words = splitSpec(spec).words.split(" ", 2);
  return { name: words[0] && words[0] !== "wrap" ? words[0] : "square", wrap: words.includes("wrap") };
}

/** @type {(grid: { name: string, wrap: boolean }) => string} */
export const wordsOf = ({ name, wrap }) => joined(name !== "square" && name, wrap && "wrap");

/** @type {(among: Choice[], grid: { name: string, wrap: boolean }) => Choice} */
export const choiceOf = (among, { name, wrap }) => among.find((each) => each.name === name && each.wrap === wrap);

/** The words that follow the size in the form's spec. */
export const formWords = () => (chosen.name === "graph" ? fixed.words : joined(wordsOf(chosen), fixed?.words));

/** The size and the mines of each level. */
export const formLevels = () => choiceOf(choices, chosen).levels;

/** The number of cells, if a file has fixed it. */
export const fixedCells = () => fixed?.cells;

/** @param {string} spec */
export async function showGridOf(spec) {
  const { words, holes } = splitSpec(spec);
  const grid = gridIn(spec);
  const own = grid.name === "graph" ? words : holes;
  const offered = await (own ? call("grids", { spec }) : about);
  [chosen, choices, fixed] = [grid, offered.grids, own ? { words: own, cells: offered.cells } : null];
  show();
}

function show() {
  press($("grids"), $("grids").querySelector(`[value="${chosen.name}"]`));
  const isGraph = chosen.name === "graph";
  wrapSwitch.checked = chosen.wrap;
  wrapSwitch.disabled = !choiceOf(choices, { ...chosen, wrap: true });
  for (const field of sideFields) field.disabled = Boolean(fixed);
  $("grid-from-file").hidden = !fixed;
  if (fixed) $("grid-file-text").textContent = `${isGraph ? "A graph of" : "A shape of"} ${count(fixed.cells, "cell")}.`;
}

/** @param {{ name?: string, wrap?: boolean }} changes */
async function choose(changes) {
  const before = formLevels();
  if (chosen.name === "graph") await dropFile();
  chosen = { ...chosen, ...changes };
  chosen.wrap &&= Boolean(choiceOf(choices, chosen));
  show();
  gridForm.dispatchEvent(new CustomEvent("choose", { detail: before }));
}

async function dropFile() {
  const kept = chosen.name === "graph" ? "" : wordsOf(chosen);
  await showGridOf(joined("1x1/0", kept));
  gridForm.dispatchEvent(new CustomEvent("file", { detail: joined(formLevels().intermediate, kept) }));
}

/** @param {File} file */
function readFile(file) {
  /** @param {(route: string, body: ArrayBuffer) => Promise<{ spec: string }>} ask */
  async function job(ask) {
    const { spec } = await ask(`read?format=${fileFormat}`, await file.arrayBuffer());
    const { size, holes } = splitSpec(spec);
    const name = chosen.name === "graph" ? "square" : chosen.name;
    // A mask says nothing of the grid, so the one that was chosen stays.
    const whole = fileFormat === "holes" ? joined(size, wordsOf({ name, wrap: false }), holes) : spec;
    await showGridOf(whole);
    gridForm.dispatchEvent(new CustomEvent("file", { detail: whole }));
  }
  reading.run(job, (/** @type {Error} */ { message }) => {
    $("custom-error").textContent = `${file.name}: ${message}`;
    $("custom-error").scrollIntoView({ block: "nearest" });
  });
}

/** @param {Record<string, number[][][]>} parts The outlines of a cell, its neighbours and the others. */
function picture(parts) {
  /** @param {string} tag */
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const svg = make("svg");
  const corners = parts.others.flat();
  svg.setAttribute("viewBox", `0 0 ${[0, 1].map((axis) => Math.max(...corners.map((corner) => corner[axis])))}`);
  for (const [part, outlines] of Object.entries(parts)) {
    const path = svg.appendChild(make("path"));
    path.setAttribute("class", part);
    path.setAttribute("d", outlines.map((outline) => `M${outline.join(" ")}Z`).join(""));
  }
  return svg;
}

about.then(({ grid_pictures: pictures }) => {
  const buttons = Object.keys(pictures).map((name) => {
    const made = button(picture(pictures[name]), () => choose({ name }));
    made.append(element("span", {}, capital(name)));
    return Object.assign(made, { value: name, title: DESCRIPTIONS[name] ?? name });
  });
  fill($("grids"), ...buttons);
});
wrapSwitch.onchange = () => choose({ wrap: wrapSwitch.checked });
$("grid-drop-file").onclick = dropFile;
for (const format of ["topology", "holes"]) {
  $(`pick-${format}`).onclick = () => {
    fileFormat = format;
    filePicker.click();
  };
}
filePicker.onchange = () => {
  if (filePicker.files.length) readFile(filePicker.files[0]);
  filePicker.value = "";
};

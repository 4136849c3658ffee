// @ts-check
// Which puzzle is played: today's, a new one from the form, one that is kept, or one from a link.

import { about } from "../about.js";
import { Latest } from "../api.js";
import { joined } from "../board/grid.js";
import { today } from "../daily/line.js";
import { $, enable, setOptions } from "../dom.js";
import { wordsOf } from "../game/grids.js";
import { modes, showMode } from "../modes.js";
import { dismiss, notify, withProgress } from "../notices.js";
import { settings, tab } from "../store.js";
import { capital } from "../words.js";
import "./help.js";
import { kept, puzzles } from "./shelf.js";
import { board, openPuzzle, table } from "./table.js";

/**
 * @typedef {import("./shelf.js").Made} Made
 * @typedef {(route: string, body: object) => Promise<any>} Call
 */

const RATINGS = {
  "1,3": "Easy: one number at a time",
  "4,6": "Medium: two at a time",
  "7,9": "Hard: three to five at a time",
  "": "Any: the fewest numbers",
  ...Object.fromEntries(Array.from({ length: 10 }, (_, at) => [`${at + 1},${at + 1}`, `Exactly ${at + 1}`])),
};

const work = new Latest();
const dialog = /** @type {HTMLDialogElement} */ ($("puzzle-setup"));
const form = /** @type {HTMLFormElement} */ ($("puzzle-form"));
const list = /** @type {HTMLSelectElement} */ ($("puzzle-list"));
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const cellsInForm = () => field("width").valueAsNumber * field("height").valueAsNumber;
/** The share of mines, which stays as the size changes. */
let density = 0;

/**
 * @param {(call: Call) => Promise<Made>} make
 * @param {(refusal: Error) => void} refused
 */
function start(make, refused) {
  dismiss();
  /** @type {(call: Call, signal: AbortSignal) => Promise<void>} */
  const job = async (call, signal) => open(await withProgress("Making the puzzle…", make(call), signal));
  return work.run(job, refused);
}

/** @param {Made} made */
function open(made) {
  work.cancel();
  openPuzzle(made);
  if ($("puzzle").hidden) showMode("puzzle");
}

function startDaily() {
  const date = today();
  /** @param {Call} call */
  const make = async (call) => ({ ...(await call("puzzle", (await call("daily", { date })).puzzle)), daily: date });
  start(make, ({ message }) => notify(message));
}

/**
 * Plays a position as a puzzle, if it has one solution.
 * @param {string} position
 * @param {(refusal: Error) => void} refused
 */
export const playAsPuzzle = (position, refused) => start((call) => call("puzzle", { position }), refused);

/** @param {SubmitEvent} event */
function submit(event) {
  event.preventDefault();
  const { seed, ...choices } = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
  const { width, height, mines, grid, wrap, rating } = choices;
  const spec = joined(`${width}x${height}/${mines}`, wordsOf({ name: grid, wrap: Boolean(wrap) }));
  const request = { spec, rating: rating ? rating.split(",").map(Number) : null, seed: seed ? Number(seed) : null };
  settings.set("puzzle-form", choices);
  dialog.close();
  board.element.focus();
  start(
    (call) => call("puzzle", request),
    ({ message }) => {
      $("puzzle-error").textContent = message;
      dialog.showModal();
    },
  );
}

function openForm() {
  const choices = settings.get("puzzle-form") ?? {};
  for (const [name, value] of Object.entries(choices)) field(name).value = value;
  field("wrap").checked = Boolean(choices.wrap);
  field("seed").value = $("puzzle-error").textContent = "";
  density = field("mines").valueAsNumber / cellsInForm();
  dialog.showModal();
}

/** @param {import("./shelf.js").Puzzle} puzzle */
const nameOf = ({ daily, label, rating, result }) => `${result ? "✓ " : ""}${daily ? `Daily ${daily}` : `${label} · rated ${rating}`}`;

function showName() {
  const { position, label, rating, seed } = table.puzzle;
  const total = position.match(/^\S+\/(\d+)/)?.[1];
  setOptions(list, puzzles().map((puzzle) => [puzzle.position, nameOf(puzzle)]));
  list.value = position;
  const facts = [label, total && `mines in all: ${total}`, `rated ${rating} of 10`, seed !== null && `seed ${seed}`];
  $("puzzle-name").textContent = facts.filter(Boolean).join(" · ");
  if (!$("puzzle").hidden) enable($("open-share"), true);
}

modes.addEventListener("puzzle", () => {
  if (table.puzzle) return showName();
  const last = kept(tab.get("puzzle")) ?? puzzles()[0];
  if (last) openPuzzle(last);
  // A link that is about to be read takes the daily's place, before its clock has begun.
  else if (!location.hash.startsWith("#sapper=")) startDaily();
});
table.addEventListener("show", showName);
list.onchange = () => open(kept(list.value) ?? table.puzzle);
$("puzzle-daily").onclick = startDaily;
$("puzzle-new").onclick = openForm;
form.onsubmit = submit;
form.oninput = (/** @type {Event} */ { target }) => {
  $("puzzle-error").textContent = "";
  if (target === field("mines")) density = field("mines").valueAsNumber / cellsInForm();
  const isSize = target === field("width") || target === field("height");
  if (isSize && density * cellsInForm() > 0) field("mines").valueAsNumber = Math.round(density * cellsInForm());
};
setOptions(field("rating"), Object.entries(RATINGS));
field("rating").value = "4,6";
about.then(({ grid_pictures: pictures, limits }) => {
  setOptions(field("grid"), Object.keys(pictures).map((name) => [name, capital(name)]));
  field("width").max = field("height").max = limits.side;
});

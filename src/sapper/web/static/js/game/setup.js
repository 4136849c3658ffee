// Choosing the next game: a level at one press, or anything else in a form.

import { about } from "../about.js";
import { joined, splitSpec } from "../board/grid.js";
import { $, button, fill, press, setOptions } from "../dom.js";
import { notify } from "../notices.js";
import { settings } from "../store.js";
import { capital } from "../words.js";
import { fixedCells, formLevels, formWords, gridForm, showGridOf } from "./grids.js";
import { gameName, levelName, levelsKnown, levelsLike, rulesOf } from "./names.js";
import { session } from "./session.js";
import { board } from "./table.js";

const FIRST_GAME = { spec: "9x9/10", generator: "no-guess" };
const GENERATORS = {
  classic: "Classic: a safe first click",
  opening: "Opening: starts on a zero",
  "no-guess": "No-guess: logic alone wins",
};
const GUESSING = {
  luck: "Luck: mines stay put",
  fair: "Fair: forced guesses are safe",
  strict: "Strict: fair, and others lose",
};
const SIZE_FIELDS = ["custom-width", "custom-height", "custom-mines"].map($);
const [RATING_FIELDS, BBBV_FIELDS] = ["rating", "bbbv"].map((name) =>
  ["least", "most"].map((end) => $(`${name}-${end}`)),
);

/** How the present game was chosen, or the last that was, if this one came from elsewhere. */
function presentSetup() {
  const { record } = session;
  if (!record || record.origin) return settings.get("setup") ?? FIRST_GAME;
  const { spec, generator, difficulty, rating, bbbv, guessing } = record.game;
  return { spec, generator, difficulty, rating, bbbv, guessing };
}

/** Resolves to a refusal or to nothing. */
async function start(setup, seed = null, pending = []) {
  const refusal = await session.start({ ...setup, seed }, { seed, pending });
  if (!refusal) settings.set("setup", setup);
  return refusal;
}

/** Starts a game like the present one, but perhaps on another level. */
export async function newGame(spec) {
  const setup = presentSetup();
  // A rating or a range of 3BV suits one size alone. A seed stays until it has dealt its board.
  const changes = spec && spec !== setup.spec ? { spec, rating: null, bbbv: null } : {};
  const seed = spec && !session.record.game.board ? session.record.seed : null;
  const refusal = await start({ ...setup, ...changes }, seed);
  if (!refusal) return;
  if (!session.record) await start(FIRST_GAME);
  notify(refusal.message);
}

/** `levels` has the spec of each level by its name. */
function pressLevel(group, levels, spec) {
  for (const level of group.children) level.title = levels[level.value];
  press(group, [...group.children].find(({ value }) => levels[value] === spec));
}

function showSetup() {
  if (!session.record) return;
  const { spec } = session.record.game;
  pressLevel($("levels"), levelsLike(spec), spec);
  $("setup-level").textContent = levelName(spec);
  $("setup-rules").textContent = capital(rulesOf(session.record));
  $("game-name").textContent = $("open-setup").title = gameName(session.record);
}

function fillIn(fields, values) {
  fields.forEach((field, at) => (field.value = values?.[at] ?? ""));
}

function formSize() {
  const [width, height, mines] = SIZE_FIELDS.map((field) => field.valueAsNumber);
  return `${width}x${height}/${mines}`;
}

function chooseSize(spec) {
  fillIn(SIZE_FIELDS, splitSpec(spec).size.split(/[x/]/));
  showForm();
}

function chooseLevel(name) {
  const size = formLevels()[name];
  if (size !== formSize()) fillIn([...RATING_FIELDS, ...BBBV_FIELDS]);
  chooseSize(size);
}

/** Opens the form on the present game's choices, but perhaps with the spec of a file. */
export async function openForm(given) {
  await showGridOf(given ?? presentSetup().spec);
  const { spec, generator, difficulty, rating, bbbv, guessing } = presentSetup();
  $("generator").value = generator;
  $("difficulty").value = difficulty ?? "";
  $("guessing").value = guessing ?? "luck";
  $("custom-seed").value = session.record.seed ?? "";
  $("custom-start").value = "";
  showRange(RATING_FIELDS, rating);
  showRange(BBBV_FIELDS, bbbv);
  chooseSize(given ?? spec);
  $("custom").showModal();
}

function showForm() {
  const [width, height, mines] = SIZE_FIELDS.map((field) => field.valueAsNumber);
  const density = mines / (fixedCells() ?? width * height);
  $("custom-density").textContent = density <= 1 ? `(${Math.round(density * 100)}%)` : "";
  $("custom-error").textContent = "";
  pressLevel($("custom-levels"), formLevels(), formSize());
  for (const field of [$("difficulty"), ...RATING_FIELDS]) {
    field.disabled = $("generator").value !== "no-guess";
  }
}

/** An end that is left empty is the furthest that its field allows. */
function rangeIn([least, most]) {
  if (least.disabled || !(least.value || most.value)) return null;
  return [Number(least.value || least.min), Number(most.value || most.max)];
}

function showRange([least, most], ends) {
  fillIn([least, most], ends);
  if (least.value === least.min) least.value = "";
  if (most.value === most.max) most.value = "";
}

async function submit(event) {
  event.preventDefault();
  const setup = {
    spec: joined(formSize(), formWords()),
    generator: $("generator").value,
    difficulty: (!$("difficulty").disabled && $("difficulty").value) || null,
    rating: rangeIn(RATING_FIELDS),
    bbbv: rangeIn(BBBV_FIELDS),
    guessing: $("guessing").value,
  };
  $("custom").close();
  board.element.focus();
  const seed = $("custom-seed").value ? $("custom-seed").valueAsNumber : null;
  const firstClick = $("custom-start").value.match(/\d+/g);
  const refusal = await start(setup, seed, firstClick ? [`o${firstClick}@0`] : []);
  if (!refusal) return;
  $("custom-error").textContent = refusal.message;
  $("custom").showModal();
  $("custom-error").scrollIntoView({ block: "nearest" });
}

about.then(async ({ levels, generators, difficulties, limits }) => {
  const buttons = (choose) =>
    Object.keys(levels).map((name) => Object.assign(button(capital(name), () => choose(name)), { value: name }));
  fill($("levels"), ...buttons((name) => newGame(levelsLike(session.record.game.spec)[name])));
  fill($("custom-levels"), ...buttons(chooseLevel));
  setOptions($("generator"), generators.map((name) => [name, GENERATORS[name] ?? name]));
  setOptions($("difficulty"), ["", ...difficulties].map((name) => [name, capital(name || "any")]));
  setOptions($("guessing"), Object.entries(GUESSING));
  $("custom-width").max = $("custom-height").max = limits.side;
  await levelsKnown;
  showSetup();
});

session.on("change", showSetup);
$("new-game").onclick = () => newGame();
$("play-again").onclick = () => {
  $("new-game").focus(); // This button is about to vanish.
  newGame();
};
$("open-setup").onclick = () => openForm();
gridForm.addEventListener("choose", ({ detail: before }) => {
  // A level stays chosen, and takes the mines that it has on the new grid.
  const level = Object.keys(before).find((name) => before[name] === formSize());
  if (level) chooseLevel(level);
  else showForm();
});
gridForm.addEventListener("file", ({ detail: spec }) => chooseSize(spec));
$("custom-form").onsubmit = submit;
$("custom-form").oninput = ({ target }) => {
  // A difficulty is a band of ratings, so the one replaces the other.
  if (target === $("difficulty")) fillIn(RATING_FIELDS);
  if (RATING_FIELDS.includes(target)) $("difficulty").value = "";
  showForm();
};

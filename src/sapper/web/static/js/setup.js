// Choosing the next game: its level or custom size, its generator and its difficulty.

import { $, element, fill, press, setOptions } from "./dom.js";
import { notify } from "./notices.js";
import { session } from "./session.js";
import { settings } from "./store.js";
import { capital, percent } from "./words.js";

const FIRST_GAME = { spec: "9x9/10", generator: "no-guess", difficulty: null };
const GENERATORS = {
  classic: "Classic: a safe first click",
  opening: "Opening: starts on a zero",
  "no-guess": "No-guess: logic alone wins",
};
const SIZE_FIELDS = ["custom-width", "custom-height", "custom-mines"].map($);

/** Starts a game like the present one, but for `changes`. Resolves to a refusal or to nothing. */
async function start(changes = {}) {
  const like = session.record?.game ?? settings.get("setup") ?? FIRST_GAME;
  const { spec, generator, difficulty } = { ...like, ...changes };
  const setup = { spec, generator, difficulty: generator === "no-guess" ? difficulty : null };
  const refusal = await session.start({ ...setup, seed: changes.seed });
  if (!refusal) settings.set("setup", setup);
  return refusal;
}

export async function newGame(changes) {
  const refusal = await start(changes);
  if (!refusal) return;
  notify(refusal.message);
  if (session.record) showSetup();
  else await start(FIRST_GAME);
}

function showSetup() {
  const { spec, generator, difficulty } = session.record.game;
  const buttons = [...$("levels").children];
  press($("levels"), buttons.find((button) => button.value === spec) ?? buttons.at(-1));
  $("generator").value = generator;
  $("difficulty").value = difficulty ?? "";
  $("difficulty").hidden = generator !== "no-guess";
}

function openCustom() {
  session.record.game.spec.split(/[x/]/).forEach((value, at) => (SIZE_FIELDS[at].value = value));
  $("custom-seed").value = $("custom-error").textContent = "";
  showDensity();
  $("custom").showModal();
}

function showDensity() {
  const [width, height, mines] = SIZE_FIELDS.map((field) => field.valueAsNumber);
  const density = mines / (width * height);
  $("custom-density").textContent =
    density <= 1 ? `Mines on ${percent(density)} of the cells. Expert has 20.6%.` : "";
}

async function startCustom(event) {
  event.preventDefault();
  const [width, height, mines] = SIZE_FIELDS.map((field) => field.valueAsNumber);
  const seed = $("custom-seed").value ? $("custom-seed").valueAsNumber : null;
  const refusal = await start({ spec: `${width}x${height}/${mines}`, seed });
  if (refusal) $("custom-error").textContent = refusal.message;
  else $("custom").close();
}

export function setUpChoices({ levels, generators, difficulties, limits }) {
  const level = ([name, spec]) =>
    element("button", { value: spec, title: spec, onclick: () => newGame({ spec }) }, capital(name));
  const custom = element("button", { onclick: openCustom }, "Custom");
  fill($("levels"), ...Object.entries(levels).map(level), custom);
  setOptions($("generator"), generators, (name) => GENERATORS[name] ?? name);
  setOptions($("difficulty"), ["", ...difficulties], (name) => capital(name || "any difficulty"));
  $("custom-width").max = $("custom-height").max = limits.side;
}

session.on("change", ({ detail }) => detail.sameGame || showSetup());
$("generator").onchange = () => newGame({ generator: $("generator").value });
$("difficulty").onchange = () => newGame({ difficulty: $("difficulty").value || null });
$("new-game").onclick = $("play-again").onclick = () => newGame();
$("custom-form").oninput = showDensity;
$("custom-form").onsubmit = startCustom;

// Bringing in a position, a board, a screenshot or a replay: pasted, dropped, chosen or linked.

import { about } from "../about.js";
import { Latest, Refusal } from "../api.js";
import { Grid } from "../board/grid.js";
import { $, button, closeDialogs, element, fill } from "../dom.js";
import { showMode } from "../modes.js";
import { notify } from "../notices.js";
import { TRUSTED_FLAGS } from "../sharing.js";
import { capital, sentence } from "../words.js";
import { playGiven, specOf } from "./analyse.js";
import { typedMines } from "./editor.js";
import { showPicture } from "./picture.js";
import { edits, replace } from "./subject.js";

const PREVIEWED_ROWS = 8;
const work = new Latest();

async function bytesOf(blob) {
  const { limits } = await about;
  // Only the engine can tell whether a file is a picture, which may be larger than the rest.
  const limit = Math.max(limits.request_bytes, limits.picture_bytes ?? 0);
  const refuse = (message) => Promise.reject(new Refusal({ message }));
  if (blob.size > limit) return refuse(`it is past the limit of ${limit.toLocaleString("en")} bytes`);
  return blob.arrayBuffer().catch(() => refuse("it cannot be read as a file"));
}

const named = (blob, text) => (blob.name ? `${blob.name}: ` : "") + text;

/** `source` is a text or a file. */
function read(source) {
  const blob = source instanceof Blob ? source : new Blob([source]);
  const trust = typeof source === "string" && source.includes(TRUSTED_FLAGS);
  showProblem("");
  $("import").setAttribute("aria-busy", true);
  work.run(
    async (call) => {
      const reading = await call("read", await bytesOf(blob));
      const image = reading.picture && (await createImageBitmap(blob).catch(() => null));
      accept(reading, blob, trust);
      if (reading.picture) showPicture(image, reading.picture.box, reading.doubtful);
    },
    ({ message, details }) => {
      const { readings = [] } = details;
      showProblem(named(blob, readings.length ? "This can be read in more than one way. Which is it?" : message));
      fill($("readings"), ...readings.map((reading) => choice(reading, blob)));
      if ($("import").open) return;
      closeDialogs();
      $("import").showModal();
    },
  );
}

function accept(reading, blob, trust = false) {
  const notes = [named(blob, sentence(reading.note ?? `read as ${reading.format}`))];
  closeDialogs();
  showProblem("");
  if (reading.game) return playGiven(reading.game, { origin: "replay", note: notes[0] });
  let grid = Grid.parse(reading.position);
  if (grid.mines === null && typedMines !== null) {
    grid = grid.resized(grid.width, grid.height, typedMines);
    notes.push("The number of mines is the one that you typed.");
  }
  showMode("analyse");
  replace(String(grid), { board: reading.board, trust });
  $("import-note").textContent = notes.join(" ");
}

function choice(reading, blob) {
  const rows = reading.position.split("\n").slice(1, 1 + PREVIEWED_ROWS);
  const made = button(element("span", {}, capital(reading.note)), () => accept(reading, blob));
  made.append(element("pre", {}, rows.join("\n")));
  return made;
}

function showProblem(text) {
  $("import").setAttribute("aria-busy", false);
  $("import-error").textContent = text;
  fill($("readings"));
}

/** Opens the link in the page's address, if there is one. */
export async function openLink() {
  const link = location.hash;
  if (!link.startsWith("#sapper=")) return;
  $("table").dataset.opening = true;
  await work.run(
    async (call) => {
      const { position, board: code } = await call("read", await bytesOf(new Blob([link])));
      closeDialogs();
      if (code) return playGiven({ spec: specOf(position), board: code }, { origin: "given" });
      showMode("analyse");
      replace(position, { trust: link.includes(TRUSTED_FLAGS) });
    },
    ({ message }) => notify(message),
  );
  delete $("table").dataset.opening;
  // From now on a reload must resume the game, not start it again.
  history.replaceState(null, "", location.pathname);
}

/** What is pasted or dropped takes the place of what came before, even in the box for it. */
function readTransfer(event, transfer) {
  const [file] = transfer.files;
  const text = transfer.getData("text/plain");
  const isForField = event.target.closest?.("input") && !/[\n#]/.test(text.trim());
  if (!file && (!text || isForField)) return;
  event.preventDefault();
  $("import-text").value = file ? "" : text;
  read(file ?? text);
}

const showDropping = (dropping) => document.body.classList.toggle("dropping", dropping);
addEventListener("paste", (event) => readTransfer(event, event.clipboardData));
addEventListener("dragover", (event) => {
  event.preventDefault();
  showDropping(true);
});
addEventListener("dragleave", () => showDropping(false));
addEventListener("drop", (event) => {
  showDropping(false);
  readTransfer(event, event.dataTransfer);
});
addEventListener("hashchange", openLink);

edits.addEventListener("change", () => ($("import-note").textContent = ""));
$("open-import").onclick = () => {
  showProblem("");
  $("import").showModal();
};
$("import-text").oninput = () => showProblem("");
$("import-read").onclick = () => read($("import-text").value);
$("choose-file").onclick = () => $("import-file").click();
$("import-file").onchange = ({ target }) => {
  if (target.files.length) read(target.files[0]);
  target.value = "";
};

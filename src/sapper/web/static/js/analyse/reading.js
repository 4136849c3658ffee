// Bringing in a position, a board, a screenshot or a replay: pasted, dropped, chosen or linked.

import { about } from "../about.js";
import { Latest, Refusal } from "../api.js";
import { Grid } from "../board/grid.js";
import { $, button, closeDialogs, element, fill, paragraph, setOptions } from "../dom.js";
import { noteSeen } from "../game/seen.js";
import { openForm } from "../game/setup.js";
import { optionsIn } from "../links.js";
import { showMode } from "../modes.js";
import { notify, withProgress } from "../notices.js";
import { playAsPuzzle } from "../puzzle/choosing.js";
import { sentence } from "../words.js";
import { playGiven, specOf } from "./analyse.js";
import { edits, replace } from "./subject.js";
import { symbolsQuestion } from "./symbols.js";

const PREVIEWED_ROWS = 8;
const work = new Latest();

async function bytesOf(blob) {
  const { limits } = await about;
  // Only the engine can tell whether a file is a picture, which may be larger than the rest.
  const limit = Math.max(limits.request_bytes, limits.picture_bytes);
  const refuse = (message) => Promise.reject(new Refusal({ message }));
  if (blob.size > limit) return refuse(`it is past the limit of ${limit.toLocaleString("en")} bytes`);
  return blob.arrayBuffer().catch(() => refuse("it cannot be read as a file"));
}

const named = (blob, text) => (blob.name ? `${blob.name}: ` : "") + text;

/** `source` is a text or a file, and `key` what the user has said that its symbols mean. */
function read(source, key = null) {
  const blob = source instanceof Blob ? source : new Blob([source]);
  const options = source instanceof Blob ? {} : optionsIn(source);
  const format = $("import").open && $("import-format").value;
  const query = new URLSearchParams({ ...(format && { format }), ...(key && { symbols: JSON.stringify(key) }) });
  const route = format || key ? `read?${query}` : "read";
  showProblem("");
  $("import").setAttribute("aria-busy", true);
  work.run(
    async (call, signal) => {
      const reply = bytesOf(blob).then((bytes) => call(route, bytes));
      const reading = await withProgress(`Reading ${blob.name ?? "the text"}…`, reply, signal);
      const image = reading.picture && (await createImageBitmap(blob).catch(() => null));
      accept(reading, blob, { ...options, image });
    },
    ({ message, details }) => {
      const { readings = [], symbols = [] } = details;
      const advice = message.replace("with --from (format= in Python)", "from the list of formats");
      // The place of an unknown symbol is still told, since it may be a typo.
      const problem = advice.replace(/: a covered cell can be written .*/s, ".");
      showProblem(named(blob, readings.length ? "This can be read in several ways. Which is it?" : problem));
      // The question stays after answers that do not fit, so that they can be changed.
      const asked = [...new Set([...Object.keys(key ?? {}), ...symbols])];
      const question = asked.length > 0 && symbolsQuestion(asked, key ?? {}, (answers) => read(source, answers));
      fill($("readings"), ...readings.map((reading) => choice(reading, blob)), question);
      if (!$("import").open) {
        closeDialogs();
        $("import").showModal();
      }
      (readings.length || question ? $("readings") : $("import-error")).scrollIntoView({ block: "nearest" });
    },
  );
}

const playBoard = ({ position, board }, { guessing }) =>
  playGiven({ spec: specOf(position), board, guessing }, { origin: "given" });

function accept(reading, blob, { image, ...options } = {}) {
  closeDialogs();
  showProblem("");
  if (!reading.position) {
    // The file holds a topology and no more.
    showMode("play");
    return openForm(reading.spec);
  }
  const note = named(blob, sentence(reading.note ?? `read as ${reading.format}`));
  if (reading.game) return playGiven(reading.game, { origin: "replay", note, name: blob.name });
  if (reading.is_puzzle) {
    playBoard(reading, options);
    return reading.note && notify(note);
  }
  if (options.isPuzzle || reading.format === "puzzlink") return solve(reading);
  analyse(reading, note, image, options);
}

/** A position that turns out to be no puzzle is analysed. */
function solve(reading) {
  return playAsPuzzle(reading.position, ({ message }) => analyse(reading, `It cannot be played as a puzzle. ${message}`));
}

function analyse(reading, note, image = null, options = {}) {
  showMode("analyse");
  noteSeen(reading.marks);
  const { position, likely, board, doubtful, is_begun: isBegun } = reading;
  const edgesUnstated = reading.edges_unstated;
  const picture = image ? { image, box: reading.picture.box } : null;
  replace(position, { ...options, likely, board, isBegun, doubtful, edgesUnstated }, picture);
  $("import-note").textContent = note;
}

function choice(reading, blob) {
  const grid = Grid.parse(reading.position);
  const drawn = reading.mines ? new Grid(grid.width, grid.height, null, ".".repeat(grid.symbols.length)) : grid;
  const rows = String(drawn.painted(reading.mines ?? [], "*")).split("\n").slice(1, 1 + PREVIEWED_ROWS);
  const kind = reading.mines ? "A board, with its mines" : "A position, as a player sees it";
  const made = button(kind, () => accept(reading, blob));
  made.append(paragraph(sentence(reading.note ?? reading.format), "muted"), element("pre", {}, rows.join("\n")));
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
      const reading = await call("read", await bytesOf(new Blob([link])));
      closeDialogs();
      if (reading.board) return playBoard(reading, optionsIn(link));
      if (optionsIn(link).isPuzzle) return solve(reading);
      showMode("analyse");
      replace(reading.position, { ...optionsIn(link), edgesUnstated: reading.edges_unstated, fromLink: true });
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

about.then(({ readable, format_descriptions: descriptions }) => {
  const formats = readable.map((name) => [name, descriptions[name]]);
  setOptions($("import-format"), [["", "Detect the format"], ...formats]);
});
$("import").onclose = () => ($("import-format").value = "");
$("import-format").onchange = () => showProblem("");
// How a position was read is told until it is edited.
edits.addEventListener("change", () => fill($("import-note")));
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

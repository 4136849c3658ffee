// @ts-check
// The mode Progress: the games of one size and mode at a time, and the files that go in and out.

import { $, element, fill, paragraph, setOptions } from "../dom.js";
import { levelName, levelsKnown } from "../game/names.js";
import { modes } from "../modes.js";
import { notify } from "../notices.js";
import { count } from "../words.js";
import { exportProgress, takeIn } from "./files.js";
import { all } from "./keeping.js";
import { report } from "./report.js";
import { studySavedGames } from "./studying.js";
import { MOST_SUMMED, summaryOf } from "./summary.js";

const LISTED_FAULTS = 10;
const sizes = /** @type {HTMLSelectElement} */ ($("trends-size"));
const chooser = /** @type {HTMLInputElement} */ ($("trends-files"));
const bar = /** @type {HTMLProgressElement} */ ($("trends-bar"));
/** @type {File[]} The files that wait their turn. */
const waiting = [];
let latestShowing = 0;

/** @param {Error} error */
const failed = ({ message }) => notify(message);

/** @param {import("./keeping.js").Game} game */
const kindOf = ({ record }) => `${record.spec} ${record.mode}`;

/** @param {import("./keeping.js").Game} game */
const kindName = ({ record: { spec, mode } }) => levelName(spec) + (mode === "standard" ? "" : ` · ${mode}`);

async function show() {
  const showing = ++latestShowing;
  const [games, answers] = await Promise.all([all("games"), all("answers"), levelsKnown]);
  /** @param {string} kind */
  const gamesOf = (kind) => games.filter((game) => kindOf(game) === kind);
  const kinds = [...new Set(games.map(kindOf))].sort((a, b) => gamesOf(b).length - gamesOf(a).length);
  const kind = kinds.includes(sizes.value) ? sizes.value : kinds[0];
  const chosen = gamesOf(kind).sort((a, b) => (a.record.date ?? "").localeCompare(b.record.date ?? ""));
  const summary = await summaryOf(chosen.slice(-MOST_SUMMED));
  if (showing !== latestShowing) return;
  setOptions(sizes, kinds.map((each) => [each, kindName(gamesOf(each)[0])]));
  Object.assign(sizes, { value: kind, hidden: !kinds.length });
  const note = chosen.length > MOST_SUMMED && paragraph(`These are the latest ${count(MOST_SUMMED, "game")}. All are kept.`, "muted");
  fill($("trends-report"), note, ...report(summary, answers));
}

/** @param {File[]} files */
async function takeFiles(files) {
  waiting.push(...files);
  if (!$("trends-work").hidden) return;
  $("trends-work").hidden = false;
  let [added, done] = [0, 0];
  const faults = [];
  while (waiting.length) {
    Object.assign(bar, { max: done + waiting.length, value: done++ });
    const file = waiting.shift();
    try {
      added += await takeIn(file);
    } catch (error) {
      faults.push(`${file.name}: ${/** @type {Error} */ (error).message}`);
    }
  }
  $("trends-work").hidden = true;
  const left = faults.length ? ` ${count(faults.length, "file")} could not be used.` : "";
  const listed = faults.slice(0, LISTED_FAULTS).map((fault) => element("p", { className: "problem" }, fault));
  fill($("trends-outcome"), paragraph(`${count(added, "new game")} from ${count(done, "file")}.${left}`), ...listed);
  await show().catch(failed);
}

modes.addEventListener("trends", () => studySavedGames().then(show).catch(failed));
sizes.onchange = () => show().catch(failed);
$("trends-export").onclick = () => exportProgress().catch(failed);
$("trends-add").onclick = () => chooser.click();
$("trends-stop").onclick = () => waiting.splice(0);
chooser.onchange = () => {
  takeFiles([...chooser.files]);
  chooser.value = "";
};

/** In any other mode, a dropped replay is opened for review. @param {DragEvent} event */
function takeDropped(event) {
  if ($("trends").hidden || !event.dataTransfer.files.length) return;
  event.preventDefault();
  event.stopPropagation();
  document.body.classList.remove("dropping");
  takeFiles([...event.dataTransfer.files]);
}
addEventListener("drop", takeDropped, { capture: true });

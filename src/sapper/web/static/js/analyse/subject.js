// The position under analysis, with its history of edits. It outlives the tab.

import { Grid } from "../board/grid.js";
import { settings, tab } from "../store.js";
import { migrated } from "./stored.js";

const EXAMPLE = "9x7/11\n0001?????\n0012?????\n001??????\n1122?????\n?????????\n?????????\n?????????";
const REMEMBERED_EDITS = 200;
const EARLIER_KEPT = 10;

/**
 * The `position`, which holds only what is sure, and the `likely` one of the same size, or null.
 * Whether to `trust` its flags, its `density`, and whether it is a typed grid with `edgesUnstated`.
 * The code of the `board` that it was read from, and whether it `isBegun` in this position; whether it
 * is `fromLink` and unedited; and the `uncropped` position, with the cells that a smaller size cut off.
 * From a screenshot: the `doubtful` cells still to check, and whether the user has `skipped` that.
 */
export const subject = migrated(tab.get("analysis") ?? settings.get("analysis") ?? { position: EXAMPLE });
tab.set("analysis", subject);

/** The positions that others have replaced in the storage that all tabs share, the oldest first. */
const earlier = () => settings.get("earlier-analyses") ?? [];

// Undo goes back through those, so that no painted position is lost with its tab.
const history = [...earlier(), settings.get("analysis")]
  .filter((other) => other && other.position !== subject.position)
  .map((other) => ({ subject: migrated(other), picture: null, replaced: true }));

/** Saves the subject for later tabs. Unless it is an edit of the position saved, that one is set aside. */
function saveForAllTabs(editedFrom) {
  const saved = settings.get("analysis");
  if (saved && saved.position !== editedFrom) {
    const others = earlier().filter(({ position }) => position !== saved.position);
    settings.set("earlier-analyses", [...others, saved].slice(-EARLIER_KEPT));
  }
  settings.set("analysis", subject);
}

/** The screenshot's `image`, and the `box` in it that the grid fills. It does not outlive the tab. */
export let picture = null;

/** Fires "change". If the position is a new one, its detail has `replaced`. */
export const edits = new EventTarget();

export const isChecking = () => subject.doubtful?.length > 0 && !subject.skipped;

/** During the check, Undo takes back answers, and stops short of the reading itself. */
export const canUndo = () => history.length > 0 && !(isChecking() && history.at(-1).replaced);

function take(next, nextPicture, detail = {}) {
  const editedFrom = detail.replaced ? null : subject.position;
  for (const key of Object.keys(subject)) delete subject[key];
  Object.assign(subject, next);
  if (subject.likely === subject.position) subject.likely = null;
  picture = nextPicture;
  tab.set("analysis", subject);
  if (!subject.fromLink) saveForAllTabs(editedFrom);
  edits.dispatchEvent(new CustomEvent("change", { detail }));
}

function remember(replaced = false) {
  if (history.push({ subject: { ...subject }, picture, replaced }) > REMEMBERED_EDITS) history.shift();
}

/** Nothing of the earlier position carries over. */
export function replace(position, facts = {}, itsPicture = null) {
  remember(true);
  take({ position, likely: null, board: null, trust: false, ...facts }, itsPicture, { replaced: true });
}

/** With `joined`, Undo takes this back together with the edit before it. */
export function edit(changes, { joined = false } = {}, keptPicture = picture) {
  if (!joined) remember();
  take({ ...subject, fromLink: false, ...("position" in changes && { board: null }), ...changes }, keptPicture);
}

/** What the user says is a fact, so `change` is made to the sure grid and to the likely one alike. */
export function inBoth(change) {
  const changed = (text) => text && String(change(Grid.parse(text)));
  return { position: changed(subject.position), likely: changed(subject.likely) };
}

export function setTotal(mines) {
  const changes = inBoth((grid) => grid.resized(grid.width, grid.height, mines));
  edit({ ...changes, edgesUnstated: subject.edgesUnstated && mines === null });
}

/** The picture, and what was assumed of it, are about a board of the old size. */
export function resize(width, height, mines) {
  const grid = Grid.parse(subject.position);
  const whole = subject.uncropped ? grid.over(Grid.parse(subject.uncropped)) : grid;
  const position = String(whole.resized(width, height, mines));
  edit({ position, uncropped: String(whole), likely: null, doubtful: [] }, {}, null);
}

/** `words` are such as "hex wrap". Only plain squares can be cut off, or be what a screenshot shows. */
export function setTopology(words) {
  const position = String(Grid.parse(subject.position).but({ words, cutOff: [] }));
  edit({ position, uncropped: null, likely: null, doubtful: [], edgesUnstated: false }, {}, null);
}

export function undo() {
  const before = history.pop();
  take(before.subject, before.picture, { replaced: before.replaced });
}

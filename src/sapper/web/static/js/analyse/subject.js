// The position under analysis, with its history of edits. It outlives the tab.

import { Grid } from "../board/grid.js";
import { settings, tab } from "../store.js";

const EXAMPLE = "9x7/11\n0001?????\n0012?????\n001??????\n1122?????\n?????????\n?????????\n?????????";
const REMEMBERED_EDITS = 200;
const history = [];

/**
 * The `position`; whether to `trust` its flags; the code of the `board` that it was read from, with
 * its link's rule of `guessing`; and the `uncropped` position, with the cells that a smaller size cut off.
 * From a screenshot: the `doubtful` cells still to check, and a `caution` about its total or its size.
 */
export const subject = tab.get("analysis") ?? settings.get("analysis") ?? { position: EXAMPLE };

/** Fires "change". If the position is a new one, its detail has `replaced`, and any `picture` of it. */
export const edits = new EventTarget();

export const canUndo = () => history.length > 0;

function store() {
  for (const shelf of [tab, settings]) shelf.set("analysis", subject);
}

function take(next, detail) {
  for (const key of Object.keys(subject)) delete subject[key];
  Object.assign(subject, next);
  store();
  edits.dispatchEvent(new CustomEvent("change", { detail }));
}

function remember() {
  if (history.push({ ...subject }) > REMEMBERED_EDITS) history.shift();
}

export function replace(position, { board = null, trust = false, guessing, caution } = {}, picture = null) {
  remember();
  const doubtful = picture?.doubtful;
  take({ position, board, trust, guessing, caution, doubtful }, { replaced: true, picture });
}

export function setDoubtful(cells) {
  subject.doubtful = cells;
  store();
}

/** With `joined`, Undo takes this back together with the edit before it. */
export function edit(changes, { joined = false } = {}) {
  if (!joined) remember();
  take({ ...subject, ...("position" in changes && { board: null }), ...changes }, {});
}

export function resize(width, height, mines) {
  const grid = Grid.parse(subject.position);
  const whole = subject.uncropped ? grid.over(Grid.parse(subject.uncropped)) : grid;
  const position = String(whole.resized(width, height, mines));
  const doubtful = subject.doubtful?.filter(([row, column]) => row < height && column < width);
  edit({ position, uncropped: String(whole), doubtful, caution: null });
}

export function undo() {
  take(history.pop(), {});
}

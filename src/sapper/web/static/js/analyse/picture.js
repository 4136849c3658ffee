// A screenshot beside what was read from it, and the check of the cells that were in doubt.

import { RULER } from "../board/rulers.js";
import { $, fill, isPressed, press } from "../dom.js";
import { cellName } from "../words.js";
import { SYMBOLS, board, editor, paint, symbolButton } from "./editor.js";
import { edits, setDoubtful, subject } from "./subject.js";

const STRAY_TAP_MS = 600;
const PHONE = matchMedia("(max-width: 700px), (max-height: 500px)");

/** The `image`, the `box` in it that the grid fills, and that grid's `width` and `height`. */
let picture = null;
/** The cells still to check. The first is the one being asked about. */
let doubtful = [];

export const isChecking = () => doubtful.length > 0;

/** The picture does not outlive the tab, but the doubts do. */
export const resumeCheck = () => check(subject.doubtful ?? []);

/** `box` is `[left, top, right, bottom]`, in the pixels of the file. */
function showPicture({ image, box }) {
  const { width, height } = board.grid;
  picture = image && { image, box, width, height };
  $("picture-toggle").hidden = !picture;
  showPane(Boolean(picture) && !PHONE.matches);
  placePane();
}

function showPane(isShown) {
  $("picture").hidden = !isShown;
  $("picture-toggle").setAttribute("aria-pressed", isShown);
  drawPane();
}

/** Beside the board or under it, whichever leaves the cells larger. A phone has room for only one. */
function placePane() {
  if (!picture) return;
  const { clientWidth, clientHeight } = $("analyse-stage");
  const place = clientWidth / picture.width < clientHeight / picture.height ? "under" : "beside";
  $("analyse-stage").dataset.pane = PHONE.matches ? "over" : place;
}

/** Draws the picture from the point `corner` of the grid on, with cells of `size` pixels. */
function draw(canvas, [row, column], size) {
  const { image, box, width, height } = picture;
  const [left, top, right, bottom] = box;
  const place = [-column * size, -row * size, width * size, height * size];
  const pen = canvas.getContext("2d");
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, left, top, right - left, bottom - top, ...place);
  if (!isChecking()) return;
  const [down, across] = doubtful[0];
  Object.assign(pen, { strokeStyle: "#ff8a00", lineWidth: size / 9 });
  pen.strokeRect((across - column) * size, (down - row) * size, size, size);
}

/** The pane shows the same cells as the board, and follows its zoom. */
function drawPane() {
  const { view } = board.viewport;
  if (!picture || !view?.width) return;
  const canvas = $("picture-view");
  const [width, height] = [view.width - RULER, view.height - RULER];
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  draw(canvas, view.corner, board.viewport.size * devicePixelRatio);
}

function check(cells) {
  const isDone = isChecking() && !cells.length;
  doubtful = cells;
  setDoubtful(cells);
  const [cell] = cells;
  $("analyse").dataset.checking = isChecking();
  board.mark("doubt", { doubtful, cursor: [cell] });
  drawPane();
  if (isDone) board.element.focus({ preventScroll: true });
  if (isDone) editor.dispatchEvent(new Event("checked"));
  if (!cell) return;
  const more = cells.length > 1 ? `, and ${cells.length - 1} more` : "";
  $("check-title").textContent = `Check ${cellName(cell)}${more}`;
  press($("answers"), $("answers").children[SYMBOLS.indexOf(board.grid.at(cell))]);
  $("check-view").hidden = !picture;
  if (picture) draw($("check-view"), cell.map((line) => line - 0.5), $("check-view").width / 2);
  board.goTo(cell, []);
}

function answer(symbol) {
  const [cell, ...rest] = doubtful;
  paint([cell], symbol);
  check(rest);
  if (rest.length) return;
  // Other buttons now lie under the finger, and one tap too many would replace the position.
  $("analyse-actions").inert = true;
  setTimeout(() => ($("analyse-actions").inert = false), STRAY_TAP_MS);
}

fill($("answers"), ...SYMBOLS.map((symbol) => symbolButton(symbol, "It is", () => answer(symbol))));
addEventListener("resize", placePane);
board.viewport.addEventListener("move", drawPane);
editor.addEventListener("ask", ({ detail: cell }) => {
  if (isChecking()) check([cell, ...doubtful.filter((other) => `${other}` !== `${cell}`)]);
});
edits.addEventListener("change", ({ detail }) => {
  const { width, height } = board.grid;
  if (detail.picture) showPicture(detail.picture);
  else if (detail.replaced || width !== picture?.width || height !== picture.height) showPicture({});
  if (detail.replaced || `${subject.doubtful ?? []}` !== `${doubtful}`) resumeCheck();
});
$("check-done").onclick = () => check([]);
$("picture-toggle").onclick = () => showPane(!isPressed($("picture-toggle")));

// A screenshot beside what was read from it, and the check of the cells that were in doubt.

import { Grid } from "../board/grid.js";
import { RULER } from "../board/rulers.js";
import { $, fill, isPressed, press } from "../dom.js";
import { cellName } from "../words.js";
import { board, editor, paint, symbolButton } from "./editor.js";
import { edit, edits, isChecking, picture, subject } from "./subject.js";
import { ignoreSecondTap } from "../taps.js";

const PHONE = matchMedia("(max-width: 700px), (max-height: 500px)");
// "Unseen" is the one answer for a cell that the user cannot make out.
const ANSWERS = [..."?F012345678N"];

let shownPicture = null;

function showPicture() {
  shownPicture = picture;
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
  const place = clientWidth / board.grid.width < clientHeight / board.grid.height ? "under" : "beside";
  $("analyse-stage").dataset.pane = PHONE.matches ? "over" : place;
}

/** Draws the picture from the point `corner` of the grid on, with cells of `size` pixels. */
function draw(canvas, [row, column], size) {
  const { image, box } = picture;
  const { width, height } = board.grid;
  const [left, top, right, bottom] = box;
  const place = [-column * size, -row * size, width * size, height * size];
  const pen = canvas.getContext("2d");
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, left, top, right - left, bottom - top, ...place);
  if (!isChecking()) return;
  const [down, across] = subject.doubtful[0];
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

/** Asks about the first of the doubtful cells. */
export function showCheck() {
  const { doubtful = [], likely, position } = subject;
  const cell = isChecking() ? doubtful[0] : null;
  const hadFocus = document.activeElement.closest("#check, #answers");
  $("analyse").dataset.checking = isChecking();
  board.mark("doubt", { doubtful, cursor: [cell] });
  drawPane();
  if (!cell && hadFocus) board.element.focus({ preventScroll: true });
  if (!cell) return;
  const more = doubtful.length > 1 ? `, and ${doubtful.length - 1} more` : "";
  $("check-title").textContent = `Check ${cellName(cell)}${more}`;
  press($("answers"), $("answers").children[ANSWERS.indexOf(Grid.parse(likely ?? position).at(cell))]);
  $("check-view").hidden = !picture;
  if (picture) draw($("check-view"), cell.map((line) => line - 0.5), $("check-view").width / 2);
  board.goTo(cell, []);
}

function answer(symbol) {
  paint([subject.doubtful[0]], symbol);
  ignoreSecondTap();
}

function takeTheRest() {
  const likely = Grid.parse(subject.likely ?? subject.position);
  const take = (grid, cell) => grid.painted([cell], likely.at(cell));
  edit({ position: String(subject.doubtful.reduce(take, board.grid)), doubtful: [] });
  ignoreSecondTap();
}

function skip() {
  edit({ skipped: true }, { joined: true });
  ignoreSecondTap();
}

fill($("answers"), ...ANSWERS.map((symbol) => symbolButton(symbol, "It is", () => answer(symbol))));
addEventListener("resize", placePane);
board.viewport.addEventListener("move", drawPane);
editor.addEventListener("ask", ({ detail: cell }) => {
  const others = (subject.doubtful ?? []).filter((other) => `${other}` !== `${cell}`);
  const isDoubtful = others.length < subject.doubtful?.length;
  if (isChecking() || isDoubtful) edit({ doubtful: [cell, ...others], skipped: false }, { joined: true });
});
edits.addEventListener("change", () => {
  if (picture !== shownPicture) showPicture();
  showCheck();
});
$("check-done").onclick = takeTheRest;
$("check-skip").onclick = skip;
$("picture-toggle").onclick = () => showPane(!isPressed($("picture-toggle")));

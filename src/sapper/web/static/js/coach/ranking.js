// The guesses ranked by their chance of winning, ever more surely while the user waits.

import { Latest } from "../api.js";
import { button, element, fill, paragraph } from "../dom.js";
import { cellName, percent } from "../words.js";

const EFFORTS = [1, 4];
const LISTED = 5;

const work = new Latest();
let running = null;

export function chanceText({ estimate, interval: [low, high], exact }) {
  if (exact) return percent(estimate);
  if (low > 0 && high < 1) return `${percent(estimate)} ± ${(50 * (high - low)).toFixed(1)}`;
  // Cut off, so it reaches farther on one side.
  return `${percent(estimate)} (${(100 * low).toFixed(1)}% to ${(100 * high).toFixed(1)}%)`;
}

/** Call this when words have been replaced, so that no work goes on for a ranking that is gone. */
export function dropUnseenRanking() {
  if (!running?.isConnected) work.cancel();
}

/**
 * An element that offers the ranking, and then holds it. `question` is the body for `rank`.
 * `onRanked` is given the cell that is recommended, and all those that are listed.
 */
export function rankingOffer(question, onRanked) {
  const holder = element("div", { className: "stack", tabIndex: -1 });
  const waiting = paragraph("Playing the guesses out…", "muted");
  async function rank(call) {
    running = holder;
    holder.focus({ preventScroll: true });
    fill(holder, waiting);
    for (const effort of EFFORTS) {
      const { moves } = await call("rank", { ...question, effort });
      const isSettled = moves[0].win_chance.exact || moves.slice(1).every(({ worse }) => worse);
      const isLast = isSettled || effort === EFFORTS.at(-1);
      const starred = moves.find(({ recommended }) => recommended);
      const listed = [starred, ...moves.filter((move) => move !== starred)].slice(0, LISTED);
      fill(holder, table(listed), !isLast && waiting);
      onRanked(starred.cell, listed.map(({ cell }) => cell));
      if (effort === EFFORTS[0]) holder.scrollIntoView({ block: "nearest" });
      if (isLast) return;
    }
  }
  const refused = ({ message }) => waiting.replaceWith(paragraph(message, "problem"));
  holder.append(element("p", {}, button("Rank the guesses", () => work.run(rank, refused), "link")));
  return holder;
}

function table(moves) {
  const row = (tag, ...texts) => element("tr", {}, ...texts.map((text) => element(tag, {}, text)));
  const rows = moves.map(({ cell, mine_probability, win_chance, worse }, at) => {
    const level = win_chance.exact ? "as good" : "too close to call";
    const standing = worse ? "worse" : at ? level : "★ play this";
    return row("td", cellName(cell), percent(mine_probability), chanceText(win_chance), standing);
  });
  return element("table", { className: "ranking" }, row("th", "Guess", "Risk", "Wins", ""), ...rows);
}

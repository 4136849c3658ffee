// The switch that lays the probabilities and the best guess over the game.

import { $, fill, paragraph } from "../dom.js";
import { session } from "../game/session.js";
import { board, table } from "../game/table.js";
import { tab } from "../store.js";
import { Findings } from "./findings.js";

const findings = new Findings(board, $("odds-text"));
let isOn = Boolean(tab.get("odds"));

/** A hint has the board to itself. */
export const hideOdds = (hidden) => findings.hide(hidden);

export function fairLine() {
  const isFair = (session.view.game.guessing ?? "luck") !== "luck";
  return isFair && paragraph("In this game a forced guess is safe, if the cell can be.", "muted");
}

function update() {
  const { game, position, status, blind } = table.view;
  $("odds").setAttribute("aria-checked", isOn);
  // A review goes back to before the first click, which ran no risk.
  const hasBegun = game.position || /\n.*[^?F~\n]/.test(position);
  if (isOn && game.board && hasBegun && status === "playing" && !blind) {
    session.help("odds");
    // In Watch and Review, the board stays with the move that their words are about.
    return findings.show({ position }, { scroll: !$("hints").hidden, guessLine: fairLine() });
  }
  findings.clear();
  if (isOn && !game.board) fill($("odds-text"), paragraph("Any first click is safe.", "muted"));
}

table.addEventListener("show", update);
session.on("leave", () => findings.clear());
$("odds").onclick = () => {
  isOn = !isOn;
  tab.set("odds", isOn);
  if (isOn) $("hint-close").click();
  update();
};

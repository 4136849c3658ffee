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

function update() {
  const { game, position, status, blind } = table.view;
  $("odds").setAttribute("aria-checked", isOn);
  if (isOn && game.board && status === "playing" && !blind) {
    session.help("odds");
    // In Watch and Review, the board stays with the move that their words are about.
    return findings.show({ position }, { scroll: !$("hints").hidden });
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

// The switch that lays the probabilities and the best guess over the game.

import { $, fill, paragraph } from "./dom.js";
import { Findings } from "./findings.js";
import { board, table } from "./play.js";
import { tab } from "./store.js";

const findings = new Findings(board, $("odds-text"));
let shown = null;

function update() {
  const { game, position, status } = shown;
  if ($("odds").checked && game.board && status === "playing") return findings.show({ position });
  findings.clear();
  if (!$("odds").checked) return;
  const why = game.board ? "The game is over. They show in its review." : "Any first click is safe.";
  fill($("odds-text"), paragraph(why, "muted"));
}

table.addEventListener("show", ({ detail }) => {
  if (detail.game.board !== shown?.game.board) findings.clear();
  shown = detail;
  update();
});

$("odds").checked = tab.get("odds");
$("odds").onchange = () => {
  tab.set("odds", $("odds").checked);
  update();
};

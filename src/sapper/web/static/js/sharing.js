// A link to, or a file of, the board or the position in view.

import { about } from "./about.js";
import { subject } from "./analyse/subject.js";
import { Latest } from "./api.js";
import { Grid } from "./board/grid.js";
import { $, enable, setOptions } from "./dom.js";
import { download } from "./download.js";
import { session } from "./game/session.js";
import { dealtBoard, table } from "./game/table.js";
import { linkEnding } from "./links.js";
import { table as puzzleTable } from "./puzzle/table.js";
import { sentence } from "./words.js";

const KINDS = {
  board: "The board with its start cell, to play",
  position: "The position on the screen, to analyse",
  puzzle: "The puzzle without your marks, to solve",
};

const ONLY_IN_LINKS = {
  trust: "that the flags are mines",
  guessing: "the rule for guesses",
  edgesUnstated: "that the edges are only assumed",
  density: "the density",
};

const [linking, writing] = [new Latest(), new Latest()];
let offered = {};

/** The engine takes a puzzle as a position. */
const heldAs = () => ($("share-what").value === "board" ? "board" : "position");

const chosen = () => ({ [heldAs()]: offered[$("share-what").value] });

/** What goes with the board or the position, and only a link can carry. */
function options() {
  const { trust, guessing, edgesUnstated, density } = offered;
  return $("share-what").value === "board" ? { guessing } : { trust, edgesUnstated, density };
}

function note(text, className = "muted") {
  Object.assign($("share-note"), { textContent: text, className });
}

const refused = ({ message }) => note(message, "problem");

function open() {
  const inGame = !$("play").hidden;
  const { position } = table.view;
  const { game, start } = session.view;
  offered = inGame ? { board: start && dealtBoard(game), guessing: game.guessing, position } : subject;
  if (!$("puzzle").hidden) offered = { puzzle: puzzleTable.puzzle.position };
  setOptions($("share-what"), Object.entries(KINDS).filter(([kind]) => offered[kind]));
  if (inGame && position !== session.view.position) $("share-what").value = "position";
  showChoice();
  $("share").showModal();
}

function showLink(link) {
  $("share-link").value = link;
  enable($("copy-link"), link);
  enable($("download"), link);
}

function showChoice() {
  showLink("");
  note("");
  linking.run(async (call) => {
    const { formats, topology_formats: general, format_descriptions: descriptions } = await about;
    const { code } = await call("link", chosen());
    const { isPlain } = Grid.parse(offered.position ?? offered.puzzle);
    const names = formats[heldAs()].filter((name) => isPlain || general.includes(name));
    setOptions($("share-format"), names.map((name) => [name, descriptions[name]]));
    showLink(`${location.origin}${location.pathname}#sapper=${code}${linkEnding({ ...options(), isPuzzle: Boolean(offered.puzzle) })}`);
  }, refused);
}

async function copyLink() {
  $("share-link").select();
  try {
    await navigator.clipboard.writeText($("share-link").value);
    note("The link is copied.");
  } catch {
    note("The link is selected, for you to copy.");
  }
}

async function save(call) {
  if (!$("play").hidden && chosen().board) session.help("layout");
  const file = await download({ ...chosen(), format: $("share-format").value }, call);
  for (const [name, value] of Object.entries(options())) {
    if (linkEnding({ [name]: value })) file.losses.push(`the file does not hold ${ONLY_IN_LINKS[name]}, but the link does`);
  }
  note([`Downloaded ${file.name}.`, ...file.losses.map(sentence)].join(" "));
}

$("open-share").onclick = open;
$("share-what").onchange = showChoice;
$("share-format").onchange = () => note("");
$("copy-link").onclick = copyLink;
$("download").onclick = () => writing.run(save, refused);

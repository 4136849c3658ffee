// A link to, or a file of, the board or the position in view.

import { about } from "./about.js";
import { subject } from "./analyse/subject.js";
import { Latest } from "./api.js";
import { $, enable, setOptions } from "./dom.js";
import { download } from "./download.js";
import { session } from "./game/session.js";
import { table } from "./game/table.js";
import { sentence } from "./words.js";

/** What a link to a position ends with if its flags are to be taken as mines. */
export const TRUSTED_FLAGS = "&flags=mines";
const KINDS = {
  board: "The board with its start cell, to play",
  position: "The position on the screen, to analyse",
};

const [linking, writing] = [new Latest(), new Latest()];
let offered = {};

function chosen() {
  const kind = $("share-what").value;
  return { [kind]: offered[kind] };
}

const trustsFlags = () => offered.trust && $("share-what").value === "position";

function note(text, className = "muted") {
  Object.assign($("share-note"), { textContent: text, className });
}

const refused = ({ message }) => note(message, "problem");

function open() {
  const inGame = !$("play").hidden;
  const { position } = table.view;
  offered = inGame ? { board: session.view.start && session.view.game.board, position } : subject;
  setOptions($("share-what"), Object.entries(KINDS).filter(([kind]) => offered[kind]));
  if (inGame && table.view !== session.view) $("share-what").value = "position";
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
    const { formats, format_descriptions: descriptions } = await about;
    const { code } = await call("link", chosen());
    const names = formats[$("share-what").value];
    setOptions($("share-format"), names.map((name) => [name, descriptions?.[name] ?? name]));
    const ending = trustsFlags() ? TRUSTED_FLAGS : "";
    showLink(`${location.origin}${location.pathname}#sapper=${code}${ending}`);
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
  const file = await download({ ...chosen(), format: $("share-format").value }, call);
  const trust = trustsFlags() ? ["only the link says to take the flags as mines"] : [];
  note([`Downloaded ${file.name}.`, ...[...file.losses, ...trust].map(sentence)].join(" "));
}

$("open-share").onclick = open;
$("share-what").onchange = showChoice;
$("share-format").onchange = () => note("");
$("copy-link").onclick = copyLink;
$("download").onclick = () => writing.run(save, refused);

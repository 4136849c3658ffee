// A link to, or a file of, the board or the position in view.

import { subject } from "./analyse.js";
import { Latest } from "./api.js";
import { $, element, setOptions } from "./dom.js";
import { session } from "./session.js";
import { sentence } from "./words.js";

const KINDS = {
  board: "The board with its start cell, to play",
  position: "The position, to analyse",
};

const [linking, writing] = [new Latest(), new Latest()];
let offered = {};
let formats = {};

function chosen() {
  const kind = $("share-what").value;
  return { [kind]: offered[kind] };
}

function note(text, className = "muted") {
  Object.assign($("share-note"), { textContent: text, className });
}

const refused = ({ message }) => note(message, "problem");

function open() {
  const { game, position } = session.view;
  offered = $("play").hidden ? subject : { board: game.board, position };
  const kinds = Object.keys(KINDS).filter((kind) => offered[kind]);
  setOptions($("share-what"), kinds, (kind) => KINDS[kind]);
  showChoice();
  $("share").showModal();
}

function showChoice() {
  setOptions($("share-format"), formats[$("share-what").value]);
  $("share-link").value = "";
  note("");
  linking.run(async (call) => {
    const { code } = await call("link", chosen());
    $("share-link").value = `${location.origin}${location.pathname}#sapper=${code}`;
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

async function download(call) {
  const file = await call("write", { ...chosen(), format: $("share-format").value });
  const bytes = Uint8Array.from(atob(file.base64), (byte) => byte.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  element("a", { href, download: file.name }).click();
  URL.revokeObjectURL(href);
  note([`Downloaded ${file.name}.`, ...file.losses.map(sentence)].join(" "));
}

export function setUpSharing(about) {
  ({ formats } = about);
}

$("open-share").onclick = open;
$("share-what").onchange = showChoice;
$("copy-link").onclick = copyLink;
$("download").onclick = () => writing.run(download, refused);

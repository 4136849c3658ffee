// Bringing in a board or a position: typed, pasted, dropped, chosen, or in the page's address.

import { setSubject, subject } from "./analyse.js";
import { Latest, Refusal } from "./api.js";
import { $ } from "./dom.js";
import { notify } from "./notices.js";
import { session } from "./session.js";
import { sentence } from "./words.js";

const work = new Latest();

/** `showMode` brings "play" or "analyse" to the front. Returns a function that opens the link. */
export function setUpReading({ limits }, showMode) {
  function note(text, className) {
    Object.assign($("import-note"), { textContent: text, className });
  }

  async function bytesOf(blob) {
    const refuse = (message) => Promise.reject(new Refusal({ message }));
    if (blob.size <= limits.request_bytes) {
      return blob.arrayBuffer().catch(() => refuse("it cannot be read as a file"));
    }
    return refuse(`it is past the limit of ${limits.request_bytes.toLocaleString("en")} bytes`);
  }

  function read(blob) {
    const source = blob.name ? `${blob.name}: ` : "";
    showMode("analyse");
    work.run(
      async (call) => {
        const reading = await call("read", await bytesOf(blob));
        setSubject(reading.position, reading.board);
        note(source + sentence(reading.note ?? `read as ${reading.format}`), "muted");
      },
      ({ message }) => {
        note(source + message, "problem");
        $("import-note").scrollIntoView({ block: "nearest" });
      },
    );
  }

  async function playBoard({ position, board }) {
    showMode("play");
    const refusal = await session.start({ spec: position.split("\n")[0], board });
    if (refusal) notify(refusal.message);
  }

  async function openLink() {
    if (!location.hash.startsWith("#sapper=")) return;
    const link = new Blob([location.hash]);
    await work.run(
      async (call) => {
        const reading = await call("read", await bytesOf(link));
        if (reading.board) return playBoard(reading);
        showMode("analyse");
        setSubject(reading.position);
      },
      ({ message }) => notify(message),
    );
    // From now on a reload must resume the game, not start it again.
    history.replaceState(null, "", location.pathname);
  }

  $("import").onsubmit = (event) => {
    event.preventDefault();
    read(new Blob([$("import-text").value]));
  };
  $("import-text").onpaste = () => setTimeout(() => $("import").requestSubmit());
  $("choose-file").onclick = () => $("import-file").click();
  $("import-file").onchange = ({ target }) => {
    if (target.files.length) read(target.files[0]);
    target.value = "";
  };
  $("play-board-read").onclick = () => playBoard(subject);

  function readTransfer(event, transfer) {
    const [file] = transfer.files;
    const text = transfer.getData("text/plain");
    if (!file && (!text || event.target.closest?.("input, textarea, dialog"))) return;
    event.preventDefault();
    if (!file) $("import-text").value = text;
    read(file ?? new Blob([text]));
  }
  const showDropping = (dropping) => document.body.classList.toggle("dropping", dropping);
  addEventListener("paste", (event) => readTransfer(event, event.clipboardData));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    showDropping(true);
  });
  addEventListener("dragleave", () => showDropping(false));
  addEventListener("drop", (event) => {
    showDropping(false);
    readTransfer(event, event.dataTransfer);
  });
  addEventListener("hashchange", openLink);
  return openLink;
}

// Messages above the coach's words, where they cover no control and no cell.

import { $ } from "./dom.js";

const UNNOTICED_MS = 250;

/** Fires "lost" when the server stops answering. */
export const connection = new EventTarget();

export function notify(text) {
  $("notice-text").textContent = text;
  $("notice").hidden = false;
  $("notices").parentElement.scrollTop = 0;
}

export function dismiss() {
  $("notice").hidden = true;
}

/** Waits for `work`, and shows `text` if that takes long enough to notice. `signal` drops the work. */
export function withProgress(text, work, signal) {
  const slow = setTimeout(() => {
    Object.assign($("progress"), { textContent: text, hidden: false });
    $("notices").parentElement.scrollTop = 0;
  }, UNNOTICED_MS);
  function end() {
    clearTimeout(slow);
    $("progress").hidden = true;
  }
  signal.addEventListener("abort", end);
  return work.finally(() => signal.aborted || end());
}

export function showOffline(offline) {
  const lost = offline && $("offline").hidden;
  $("offline").hidden = !offline;
  if (lost) connection.dispatchEvent(new Event("lost"));
}

$("dismiss").onclick = dismiss;

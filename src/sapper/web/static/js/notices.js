// Messages above the coach's words, where they cover no control and no cell.

import { $ } from "./dom.js";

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

export function showOffline(offline) {
  const lost = offline && $("offline").hidden;
  $("offline").hidden = !offline;
  if (lost) connection.dispatchEvent(new Event("lost"));
}

$("dismiss").onclick = dismiss;

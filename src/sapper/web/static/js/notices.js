// Messages at the foot of the page.

import { $ } from "./dom.js";

export function notify(text) {
  $("notice-text").textContent = text;
  $("notice").hidden = false;
}

export function dismiss() {
  $("notice").hidden = true;
}

export function showOffline(offline) {
  $("offline").hidden = !offline;
}

$("dismiss").onclick = dismiss;

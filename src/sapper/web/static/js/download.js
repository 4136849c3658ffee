// Saving a file that the engine writes.

import { call } from "./api.js";
import { element } from "./dom.js";

/** `request` is for the route `write`. Resolves to its reply. */
export async function download(request, send = call) {
  const file = await send("write", request);
  const bytes = Uint8Array.from(atob(file.base64), (byte) => byte.charCodeAt(0));
  save(file.name, bytes);
  return file;
}

export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

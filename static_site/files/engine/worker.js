// A worker of the page. Its first message has the archives, and each later one a request.

import { start } from "./start.js";

const MOST_PIXELS = 50_000_000; // The reader's own limit.

/**
 * A busy worker hears no message, and shared memory needs headers that static hosts do not send.
 * So each request comes with the address of an empty blob, which the page revokes to stop the work.
 */
function isWanted(ticket) {
  const request = new XMLHttpRequest();
  request.open("GET", ticket, false);
  try {
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** Resolves to the picture's `ImageData`, or to nothing if it is damaged or too large. */
async function decode(bytes) {
  // Pillow, which decodes for the server, ignores colour profiles too.
  const options = { colorSpaceConversion: "none" };
  const bitmap = await createImageBitmap(new Blob([bytes]), options).catch(() => null);
  if (!bitmap || bitmap.width * bitmap.height > MOST_PIXELS) return bitmap?.close();
  const { width, height } = bitmap;
  const canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  canvas.drawImage(bitmap, 0, 0);
  bitmap.close();
  return canvas.getImageData(0, 0, width, height);
}

let handle = async (archives) => {
  const python = (await start(archives)).pyimport("sapper._browser");
  handle = async ({ route, body, maySearch, ticket }) => {
    if (maySearch && python.is_picture(route, body)) return python.read_picture(await decode(body), route);
    return python.serve(route, body, maySearch, () => isWanted(ticket));
  };
};

onmessage = async ({ data }) => {
  try {
    postMessage({ text: await handle(data) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
// Pyodide leaves some failures of its start uncaught.
onunhandledrejection = ({ reason }) => postMessage({ failure: String(reason) });

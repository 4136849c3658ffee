// A worker of the page. Its first message has the archives, and each later one a request.

import { start } from "./start.js";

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

let handle = async (archives) => {
  const pyodide = await start(archives);
  const { serve } = pyodide.pyimport("sapper._browser");
  const serveBuffer = pyodide.runPython("lambda f: lambda r, b, *a: f(r, b.to_bytes(), *a)")(serve);
  handle = ({ route, body, maySearch, ticket }) =>
    serveBuffer(route, body, maySearch, () => isWanted(ticket));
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

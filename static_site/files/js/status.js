// The line that tells what the engine is busy with, or why it cannot run.

const line = document.getElementById("engine");
const [text, bar, button] = line.children;
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

/** Slow work is told among the page's notices or, since a dialog shuts off all else, in the open dialog. */
function place() {
  const atWork = document.querySelector("dialog[open]") ?? document.getElementById("notices");
  const parent = line.dataset.state === "working" ? atWork : document.body;
  if (line.parentElement !== parent) parent.append(line);
  if (parent === atWork) line.scrollIntoView({ block: "nearest" });
}

new MutationObserver(place).observe(document.body, { subtree: true, attributeFilter: ["open"] });

function show(state, words, label = "", onclick = null) {
  line.dataset.state = state;
  line.hidden = state === "started";
  bar.hidden = state !== "loading";
  Object.assign(button, { hidden: !onclick, onclick, textContent: label });
  text.setAttribute("role", state === "failed" ? "alert" : "none");
  text.textContent = words;
  place();
}

export function showProgress(come, total = Infinity) {
  if (come && line.dataset.state === "failed") return; // Another archive's download is running on.
  const amount = come ? `: ${megabytes(come)} of ${megabytes(total)} MB` : "…";
  show("loading", come === total ? "Starting the engine…" : `Loading the engine${amount}`);
  // It always has a value. A bar with none moves without end, and in WebKit that slows the start.
  bar.value = come / total;
}

export function showStarted() {
  show("started", "");
}

export function showFailure(words, retry) {
  show("failed", words, "Try again", retry);
}

export function showSlowWork(cancel) {
  if (line.dataset.state === "failed") return;
  if (cancel) show("working", "Still working…", "Cancel", cancel);
  else showStarted();
}

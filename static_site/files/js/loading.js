// The line that tells how the engine's loading is going.

const line = document.getElementById("engine");
const [text, bar, again] = line.children;
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

function show(state, words) {
  line.dataset.state = state;
  line.hidden = state === "started";
  bar.hidden = state !== "loading";
  again.hidden = true;
  text.setAttribute("role", state === "failed" ? "alert" : "none");
  text.textContent = words;
}

export function showProgress(come, total) {
  if (come && line.dataset.state === "failed") return; // Another archive's download is running on.
  if (come === total) {
    show("loading", "Starting the engine…");
    bar.removeAttribute("value");
  } else {
    show("loading", `Loading the engine${come ? `: ${megabytes(come)} of ${megabytes(total)} MB` : "…"}`);
    bar.value = come && come / total;
  }
}

export function showStarted() {
  show("started", "");
}

export function showFailure(words, retry) {
  show("failed", words);
  Object.assign(again, { hidden: !retry, onclick: retry });
}

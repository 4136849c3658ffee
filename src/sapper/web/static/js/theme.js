// Light, dark or classic grey. It is the system's choice, until the user makes one.

import { $ } from "./dom.js";
import { settings } from "./store.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

function apply(theme = settings.get("theme") ?? (system.matches ? "dark" : "light")) {
  root.dataset.theme = theme;
  $("theme").setAttribute("aria-checked", theme === "dark");
  $("look").value = theme;
  document.dispatchEvent(new Event("theme"));
}

function choose(theme) {
  apply(theme);
  settings.set("theme", theme);
}

$("theme").onclick = () => choose(root.dataset.theme === "dark" ? "light" : "dark");
$("look").onchange = () => choose($("look").value);
system.onchange = () => apply();
apply();

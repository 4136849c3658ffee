// Light or dark: the system's choice, until the user makes one.

import { $ } from "./dom.js";
import { settings } from "./store.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

function apply(theme = settings.get("theme") ?? (system.matches ? "dark" : "light")) {
  root.dataset.theme = theme;
  $("theme").setAttribute("aria-checked", theme === "dark");
  document.dispatchEvent(new Event("theme"));
}

$("theme").onclick = () => {
  apply(root.dataset.theme === "dark" ? "light" : "dark");
  settings.set("theme", root.dataset.theme);
};
system.onchange = () => apply();
apply();

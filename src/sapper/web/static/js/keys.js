// A key presses the control in sight that names it in `data-key`.

// Holding any other key down would make moves that nobody asked for.
const REPEATING = ["s", ",", ".", "+", "-"];

const inSight = (selector) => [...document.querySelectorAll(selector)].find((e) => e.offsetParent);

addEventListener("keydown", (event) => {
  const typing = event.target.closest("dialog, textarea, input[type=number]");
  if (typing || event.defaultPrevented || event.altKey) return;
  let key = event.key === "=" ? "+" : event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) key = key === "z" ? "u" : "";
  if (key.startsWith("arrow") && !event.target.matches("select, input[type=range]")) {
    event.preventDefault();
    inSight(".board")?.focus();
  }
  const control = inSight(`[data-key="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault(); // Or a list with the focus would take the letter for a choice.
  if (!event.repeat || REPEATING.includes(key)) control.click();
});

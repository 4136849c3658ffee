// Making elements. Strings always become text nodes, so nothing that a user gave can be markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** The name of a cell is kept on one line. */
export function paragraph(text, className = "") {
  const parts = text.split(/(\(\d+, \d+\))/);
  const whole = (part, at) => (at % 2 ? element("span", { className: "cell" }, part) : part);
  return element("p", { className }, ...parts.map(whole));
}

/** A heading with a sign. The tone is "good", "chance", "warn" or "bad". */
export const verdict = (tone, text) => element("h2", { className: `verdict ${tone}` }, text);

export const badge = (tone, text) => element("span", { className: `badge ${tone}` }, text);

export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter(Boolean));
}

/** For a clock, which is written more often than it changes. WebKit would repaint each time. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

export const button = (label, onclick, className = "") =>
  element("button", { type: "button", className, onclick }, label);

/** Unlike `disabled`, this lets a button keep the focus. */
export const enable = (control, enabled) => control.setAttribute("aria-disabled", !enabled);

addEventListener(
  "click",
  (event) => {
    if (!event.target.closest?.("[aria-disabled=true]")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

export const isPressed = (control) => control.getAttribute("aria-pressed") === "true";

/** Takes each entry's value, and its label. */
export function setOptions(select, entries) {
  fill(select, ...entries.map(([value, label]) => new Option(label, value)));
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
}

export function iconButton(icon, label, onclick) {
  const [svg, use] = ["svg", "use"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  use.setAttribute("href", `#i-${icon}`);
  svg.append(use);
  const made = Object.assign(button(svg, onclick, "quiet icon"), { title: label });
  made.setAttribute("aria-label", label);
  return made;
}

/** Marks one child of a group as the chosen one. */
export function press(group, chosen) {
  for (const child of group.children) child.setAttribute("aria-pressed", child === chosen);
}

/**
 * Wires up a list of tabs, and returns a function that selects one by the id of its panel.
 * Whatever names a panel in `data-for` comes and goes with it.
 */
export function tabs(list, onSelect) {
  const panelOf = (tab) => tab.getAttribute("aria-controls");
  function select(chosen) {
    for (const tab of list.children) {
      const id = panelOf(tab);
      tab.setAttribute("aria-selected", id === chosen);
      for (const part of document.querySelectorAll(`#${id}, [data-for=${id}]`)) {
        part.hidden = id !== chosen;
      }
    }
    onSelect(chosen);
  }
  for (const tab of list.children) tab.onclick = () => select(panelOf(tab));
  return select;
}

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

export function iconButton(icon, label, onclick) {
  const [svg, use] = ["svg", "use"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  use.setAttribute("href", `#i-${icon}`);
  svg.append(use);
  const button = element("button", { className: "quiet", title: label, onclick }, svg);
  button.setAttribute("aria-label", label);
  return button;
}

export function setOptions(select, values, label = (value) => value) {
  fill(select, ...values.map((value) => new Option(label(value), value)));
}

/** Marks one child of a group as the chosen one. */
export function press(group, chosen) {
  for (const button of group.children) button.setAttribute("aria-pressed", button === chosen);
}

/** Wires up a list of tabs, and returns a function that selects one by the id of its panel. */
export function tabs(list, onSelect) {
  const buttons = [...list.children];
  const panelOf = (button) => button.getAttribute("aria-controls");
  function select(id) {
    for (const button of buttons) {
      button.setAttribute("aria-selected", panelOf(button) === id);
      $(panelOf(button)).hidden = panelOf(button) !== id;
    }
    onSelect(id);
  }
  for (const button of buttons) button.onclick = () => select(panelOf(button));
  return select;
}

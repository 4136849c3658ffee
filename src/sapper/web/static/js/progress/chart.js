// @ts-check
// A small chart of one figure over time.

import { element } from "../dom.js";

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/**
 * Its scale begins at 0. With no value to show, there is no chart.
 * @param {string} title
 * @param {{ name: string, value: number | null }[]} periods The oldest first.
 * @param {(value: number) => string} written
 * @returns {HTMLElement | null}
 */
export function chart(title, periods, written) {
  const known = periods.filter(({ value }) => value !== null);
  if (!known.length) return null;
  const top = Math.max(...known.map(({ value }) => value)) || 1;
  const places = known.map(({ value }, at) => `${known.length > 1 ? (100 * at) / (known.length - 1) : 50},${100 - (100 * value) / top}`);
  const words = known.map(({ name, value }) => `${name}: ${written(value)}`);
  const picture = shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": words.join(", ") });
  const dots = places.map((place, at) => {
    const dot = shape("path", { d: `M${place}h0`, class: "dot" });
    dot.appendChild(shape("title", {})).textContent = words[at];
    return dot;
  });
  picture.append(shape("polyline", { points: places.join(" ") }), ...dots);
  /** @param {string} className @param {string[]} texts */
  const labels = (className, texts) => element("div", { className }, ...texts.map((text) => element("span", {}, text)));
  const latest = element("span", { className: "muted" }, "latest ", element("b", {}, written(known.at(-1).value)));
  const caption = element("figcaption", { className: "row spread" }, title, latest);
  const dates = labels("dates", [...new Set([known[0].name, known.at(-1).name])]);
  return element("figure", { className: "chart" }, caption, labels("scale", [written(top), "0"]), picture, dates);
}

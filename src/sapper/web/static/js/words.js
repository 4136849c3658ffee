// How numbers, cells and the server's messages are written.

export const cellName = ([row, column]) => `(${row}, ${column})`;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text) => capital(text) + (/[.?!]$/.test(text) ? "" : ".");

export const count = (number, noun, plural = `${noun}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;

/** Only a certainty reads as 0% or 100%. */
export function percent(chance) {
  if (chance === 0 || chance === 1) return `${chance * 100}%`;
  if (chance < 0.001) return "under 0.1%";
  return chance > 0.999 ? "over 99.9%" : `${(chance * 100).toFixed(1)}%`;
}

export const duration = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** A game's time, as players compare it. */
export const seconds = (time) => `${time.toFixed(2)} s`;

export const range = ([least, most], between = " to ") =>
  least === most ? `${least}` : `${least}${between}${most}`;

export function cellList(cells) {
  const more = cells.length > 4 ? ` and ${(cells.length - 4).toLocaleString("en")} more` : "";
  return cells.slice(0, 4).map(cellName).join(", ") + more;
}

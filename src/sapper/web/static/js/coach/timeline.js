// The slider of a review, with a mark at each guess and a bar under each pause, and its buttons.

import { $, element, enable, fill } from "../dom.js";

const LENGTH = 10_000;
const MARK_PIXELS = 22;
const WORST_FIRST = ["bad", "warn", "chance"];

/** Its stops lie at their times, or evenly if the game was not timed. */
export class Timeline {
  #places = [];
  #at = 0;
  #marks = [];
  #bars = [];

  /** `onChoose` is called with the index of the stop that the user picks. */
  constructor(onChoose) {
    const slider = $("review-slider");
    const step = (by) => this.#places[this.#at + by] !== undefined && onChoose(this.#at + by);
    slider.max = LENGTH;
    slider.oninput = () => {
      const distances = this.#places.map((place) => Math.abs(place - slider.valueAsNumber));
      onChoose(distances.indexOf(distances.reduce((a, b) => Math.min(a, b))));
    };
    slider.onkeydown = (event) => {
      const by = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
      if (!by) return;
      event.preventDefault();
      step(by);
    };
    $("review-back").onclick = () => step(-1);
    $("review-next").onclick = () => step(1);
    new ResizeObserver(() => this.#drawMarks()).observe($("review-marks"));
  }

  /** Each stop has a `time` or null, and a `tone` if it is to be marked. Each pause has a `time` and `seconds`. */
  setStops(stops, pauses = []) {
    const start = stops[0]?.time;
    const length = stops.every(({ time }) => time !== null) && stops.at(-1)?.time - start;
    const share = ({ time }, at) => (length ? (time - start) / length : at / (stops.length - 1));
    this.#places = stops.map((stop, at) => share(stop, at) * LENGTH);
    this.#marks = stops.flatMap((stop, at) => (stop.tone ? { tone: stop.tone, share: share(stop, at) } : []));
    this.#bars = (length ? pauses : []).map(({ time, seconds }) => {
      const bar = element("b");
      Object.assign(bar.style, { left: `${(100 * (time - start)) / length}%`, width: `${(100 * seconds) / length}%` });
      return bar;
    });
    this.#drawMarks();
    $("review-slider").disabled = !stops.length;
    enable($("review-play"), stops.length);
    this.show(0, "");
  }

  /** Marks that would hide each other become one, with their count and the worst of their signs. */
  #drawMarks() {
    const room = MARK_PIXELS / $("review-marks").clientWidth;
    const crowds = [];
    for (const { tone, share } of this.#marks) {
      if (crowds.length && share - crowds.at(-1).share < room) crowds.at(-1).tones.push(tone);
      else crowds.push({ share, tones: [tone] });
    }
    const marks = crowds.map(({ share, tones }) => {
      const className = WORST_FIRST.find((tone) => tones.includes(tone));
      const mark = element("i", { className }, tones.length > 1 && `${tones.length}`);
      mark.style.left = `${100 * share}%`;
      return mark;
    });
    fill($("review-marks"), ...this.#bars, ...marks);
  }

  show(at, words) {
    this.#at = at;
    $("review-slider").value = this.#places[at] ?? 0;
    $("review-slider").setAttribute("aria-valuetext", words);
    enable($("review-back"), at > 0);
    enable($("review-next"), at < this.#places.length - 1);
  }
}

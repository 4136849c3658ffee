// The slider of a review, with a mark at each guess, and its buttons.

import { $, element, enable, fill } from "../dom.js";

const LENGTH = 10_000;
const MOST_MARKS = 200;

/** Its stops lie at their times, or evenly if the game was not timed. */
export class Timeline {
  #places = [];
  #at = 0;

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
  }

  /** Each stop has a `time` or null, and a `tone` if it is to be marked. */
  setStops(stops) {
    const length = stops.every(({ time }) => time !== null) && stops.at(-1)?.time;
    const share = ({ time }, at) => (length ? time / length : at / (stops.length - 1));
    this.#places = stops.map((stop, at) => share(stop, at) * LENGTH);
    const marks = stops.flatMap(({ tone }, at) => {
      if (!tone) return [];
      const mark = element("i", { className: tone });
      mark.style.left = `${(100 * this.#places[at]) / LENGTH}%`;
      return mark;
    });
    fill($("review-marks"), ...marks.slice(-MOST_MARKS));
    $("review-slider").disabled = !stops.length;
    enable($("review-play"), stops.length);
    this.show(0, "");
  }

  show(at, words) {
    this.#at = at;
    $("review-slider").value = this.#places[at] ?? 0;
    $("review-slider").setAttribute("aria-valuetext", words);
    enable($("review-back"), at > 0);
    enable($("review-next"), at < this.#places.length - 1);
  }
}

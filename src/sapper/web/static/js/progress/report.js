// @ts-check
// The engine's summary of the games, and the answers to drills, as charts and a table.

import { element, paragraph } from "../dom.js";
import { practiseLink } from "../practise/practise.js";
import { capital, count, seconds } from "../words.js";
import { chart } from "./chart.js";

/**
 * @typedef {import("./keeping.js").Answer} Answer
 * @typedef {{ at_hand: number, missed: number, hesitation: number | null }} Account
 * @typedef {{ games: number, won: number, bbbv_per_second: number | null, patterns: Record<string, Account> }} Totals
 * @typedef {Totals & { name: string, efficiency: number | null }} Period
 * @typedef {Totals & { best_time: number | null, trend: Period[], costs: { text: string }[] }} Summary
 */

/** @param {number} share */
const percent = (share) => `${Number((100 * share).toFixed(share < 0.1 ? 1 : 0))}%`;
/** @param {number} ratio */
const times = (ratio) => `${ratio.toFixed(1)}×`;
/** @param {string} text */
const heading = (text) => element("h2", {}, text);

/** @param {Answer[]} answers */
function usualTime(answers) {
  const sorted = answers.filter(({ right }) => right).map((answer) => answer.seconds).sort((a, b) => a - b);
  return sorted.length ? (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2 : null;
}

/**
 * @param {Period[]} trend
 * @param {(period: Period) => number | null} figure
 */
const series = (trend, figure) => trend.map((period) => ({ name: period.name, value: figure(period) }));

/** @param {(HTMLElement | null)[]} charts */
const gallery = (charts) => element("div", { className: "charts" }, ...charts);

/** @param {Summary} summary */
function gamesPart({ games, won, best_time: best, trend, costs }) {
  if (!games) return [paragraph("No game yet. Finish one without help, or drop your replays here.")];
  const advice = costs.map(({ text }) => element("li", {}, text));
  return [
    heading(`${count(games, "game")}, ${won.toLocaleString("en")} won${best === null ? "" : `, the best in ${seconds(best)}`}`),
    gallery([
      chart("Speed of wins, in 3BV/s", series(trend, (period) => period.bbbv_per_second), (speed) => speed.toFixed(2)),
      chart("Games won", series(trend, (period) => period.won / period.games), percent),
      chart("Efficiency of wins", series(trend, (period) => period.efficiency), percent),
    ]),
    trend.reduce((sum, period) => sum + period.games, 0) < games && paragraph("Replays with no date are not in the charts.", "muted"),
    heading("What costs you most"),
    advice.length ? element("ol", {}, ...advice) : paragraph("Nothing stands out from these games yet.", "muted"),
  ];
}

/**
 * @param {string} name
 * @param {Period[]} trend
 * @param {Answer[]} answers
 */
function patternCharts(name, trend, answers) {
  /** @param {Answer} answer Swedish dates are those of ISO 8601. */
  const dayOf = ({ at }) => new Date(at).toLocaleDateString("sv");
  const days = [...new Set(answers.map(dayOf))].sort();
  const drills = days.map((day) => ({ name: day, value: usualTime(answers.filter((answer) => dayOf(answer) === day)) }));
  /** @param {Period} period */
  const missed = ({ patterns: { [name]: met } }) => (met.at_hand ? met.missed / met.at_hand : null);
  return gallery([
    chart("Missed in games", series(trend, missed), percent),
    chart("Wait, against your pace", series(trend, ({ patterns }) => patterns[name].hesitation), times),
    chart("Time for a drill", drills, seconds),
  ]);
}

/**
 * @param {[string, Account]} entry
 * @param {Period[]} trend
 * @param {Answer[]} everyAnswer
 */
function patternPart([name, { at_hand: met, missed, hesitation }], trend, everyAnswer) {
  const answers = everyAnswer.filter(({ pattern }) => pattern === name);
  const facts = [
    met > 0 && `missed ${missed.toLocaleString("en")} of ${met.toLocaleString("en")}`,
    hesitation !== null && `${times(hesitation)} your usual wait`,
    answers.length > 0 && `${answers.filter(({ right }) => right).length} of ${count(answers.length, "drill")} right`,
  ];
  const told = element("span", { className: "muted" }, facts.filter(Boolean).join(" · ") || "not met yet");
  const title = element("summary", {}, element("b", {}, capital(name)), " ", told);
  const drill = element("p", {}, practiseLink(name));
  return element("details", {}, title, patternCharts(name, trend, answers), drill);
}

/**
 * @param {Summary} summary
 * @param {Answer[]} answers
 */
export function report(summary, answers) {
  const patterns = Object.entries(summary.patterns).map((entry) => patternPart(entry, summary.trend, answers));
  return [...gamesPart(summary), heading("Patterns"), element("div", {}, ...patterns)];
}

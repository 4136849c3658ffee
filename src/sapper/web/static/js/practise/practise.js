// @ts-check
// The mode Practise: a pattern's lesson, its drills, and the missed positions that are due again.

import { Latest } from "../api.js";
import { walkthrough } from "../coach/walkthrough.js";
import { $, button, enable, fill, paragraph, setOptions, verdict } from "../dom.js";
import { newId } from "../game/archive.js";
import { modes, showMode } from "../modes.js";
import { notify } from "../notices.js";
import { all, put } from "../progress/keeping.js";
import { studySavedGames } from "../progress/studying.js";
import { settings } from "../store.js";
import { ignoreSecondTap } from "../taps.js";
import { capital, cellName, count, seconds } from "../words.js";
import { answer, board, pose, showPosition, withdraw } from "./question.js";

/**
 * @typedef {import("../progress/keeping.js").Cell} Cell
 * @typedef {import("../progress/keeping.js").Question & { level?: number }} Question
 * @typedef {(route: string, body: object) => Promise<any>} Call
 */

const MISSED = "missed";
/** @type {Record<string, [tone: string, title: string]>} */
const VERDICTS = {
  safe: ["good", "Right"],
  mine: ["bad", "That is a mine"],
  guess: ["warn", "That was a guess"],
  skipped: ["chance", "The answer"],
};

const work = new Latest();
const topics = /** @type {HTMLSelectElement} */ ($("practise-topic"));
/** @type {{ pattern: string, text: string, position: string, steps: object[] }[]} */
let lessons = [];
let run = { asked: 0, right: 0 };

/** Drills go on where nothing can be kept. @param {Error} error */
const unkept = ({ message }) => notify(message);

/**
 * @param {string} label Of the main button.
 * @param {() => void} next
 * @param {(HTMLElement | false)[]} lines
 */
function say(label, next, ...lines) {
  $("practise-next").textContent = label;
  $("practise-next").onclick = () => {
    ignoreSecondTap($("practise-next"));
    next();
  };
  fill($("practise-text"), ...lines);
  $("practise-text").parentElement.scrollTop = 0;
  $("practise-score").textContent = run.asked ? `${run.right} of ${run.asked}` : "";
}

/** @param {(call: Call, signal: AbortSignal) => Promise<void>} job */
function ask(job) {
  work.run(job, (/** @type {Error} */ { message }) => say("Try again", () => ask(job), paragraph(message, "problem")));
}

/** The missed positions that are due, the longest overdue first. The list of topics counts them. */
async function dueNow() {
  const missed = (await all("missed").catch(unkept)) || [];
  const due = missed.filter((each) => each.due !== null && each.due <= Date.now()).sort((a, b) => a.due - b.due);
  topics.options[0].textContent = `Your missed positions (${due.length} due)`;
  return due;
}

function showTopic() {
  work.cancel();
  run = { asked: 0, right: 0 };
  settings.set("topic", topics.value);
  const lesson = lessons.find(({ pattern }) => pattern === topics.value);
  enable($("practise-lesson"), lesson);
  if (!lesson) return askNext();
  showPosition(lesson.position);
  say("Start the drills", askNext, paragraph(lesson.text), walkthrough(board, lesson.steps, { folded: false }));
}

/** A pattern's drills take in its missed positions as they come due, but never two in a row. */
function askNext() {
  withdraw();
  ask(async (call, signal) => {
    const topic = topics.value;
    const due = await dueNow();
    signal.throwIfAborted();
    const again = topic === MISSED ? due[0] : run.asked % 2 && due.find(({ pattern }) => pattern === topic);
    if (again || topic !== MISSED) return askAbout(again || (await call("drill", { pattern: topic })));
    showPosition("1x1\n0");
    const words = "A position comes here when you pass over a safe cell, in a game or a drill.";
    say("Look again", askNext, verdict("good", "Nothing is due"), paragraph(words, "muted"));
  });
}

/** @param {Question} question */
function askAbout(question) {
  const { level, played, position } = question;
  const refused = (/** @type {Error} */ refusal) => putOff(question, refusal);
  pose(question, (cell, time) => work.run((/** @type {Call} */ call) => judge(call, question, cell, time), refused));
  const notes = [
    level !== undefined && "You missed this one before.",
    played && `You played ${cellName(played)}. The flags are yours, and may be wrong.`,
    position.includes("cut-off") && "The board goes on past a dashed side.",
  ];
  say("Show me", () => answer(null), verdict("chance", "Open a safe cell"), paragraph(notes.filter(Boolean).join(" "), "muted"));
}

/**
 * A position that cannot be judged goes to the back of the queue, or it would hold up the rest.
 * @param {Question} question
 * @param {Error} refusal
 */
async function putOff(question, { message }) {
  const { position: id, level } = question;
  if (level !== undefined) await put("missed", { ...question, id, level, due: Date.now() }).catch(unkept);
  say("Next drill", askNext, paragraph(message, "problem"));
}

/** @param {number} wait In seconds. */
const inWords = (wait) => (wait < 86_400 ? count(wait / 60, "minute") : count(wait / 86_400, "day"));

/**
 * @param {Call} call
 * @param {Question} question
 * @param {Cell | null} cell
 * @param {number} time
 */
async function judge(call, question, cell, time) {
  const { pattern, position, near, level } = question;
  const { verdict: kind, steps, showing } = await call("attempt", { position, near, cell, level });
  const right = kind === "safe";
  run = { asked: run.asked + 1, right: run.right + Number(right) };
  const [tone, title] = VERDICTS[kind];
  const comesBack = showing && (showing.wait === null ? "You have learnt this one." : `It comes back in ${inWords(showing.wait)}.`);
  const heading = verdict(tone, right ? `${title}, in ${seconds(time)}` : title);
  say("Next drill", askNext, heading, steps.length > 0 && walkthrough(board, steps), comesBack && paragraph(comesBack, "muted"));
  board.mark("answer", { played: [cell], safe: right ? [cell] : [], mine: kind === "mine" ? [cell] : [] });
  const at = Date.now();
  if (showing) {
    const due = showing.wait === null ? null : at + 1000 * showing.wait;
    await put("missed", { ...question, id: position, level: showing.level, due }).catch(unkept);
  }
  // The time for a position that was seen before says little of the pattern.
  if (level === undefined) await put("answers", { id: newId(), pattern, at, seconds: time, right }).catch(unkept);
  await dueNow();
}

/** Opens Practise on a pattern's lesson. @param {string} pattern */
function practise(pattern) {
  settings.set("topic", pattern);
  showMode("practise");
  if (!lessons.length) return;
  topics.value = pattern;
  showTopic();
}

/** @param {string} pattern */
export const practiseLink = (pattern) => button(`Practise ${pattern}`, () => practise(pattern), "link");

modes.addEventListener("practise", () => {
  const countDue = () => studySavedGames().then(dueNow, unkept);
  if (lessons.length) return countDue();
  ask(async (call) => {
    ({ lessons } = await call("lessons", {}));
    setOptions(topics, [[MISSED, "Your missed positions"], ...lessons.map(({ pattern }) => [pattern, capital(pattern)])]);
    topics.value = settings.get("topic");
    topics.value ||= lessons[0].pattern;
    showTopic();
    countDue();
  });
});
topics.onchange = showTopic;
$("practise-lesson").onclick = showTopic;

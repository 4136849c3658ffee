// Sapper's engine for web and Node games. sapper.d.ts describes it.

import { download } from "./engine/download.js";
import { start } from "./engine/start.js";

export class SapperError extends Error {
  name = "SapperError";
}
export class FormatError extends SapperError {}
export class InvalidSpec extends SapperError {}
export class IllegalMove extends SapperError {}
export class ImpossiblePosition extends SapperError {}
export class BudgetExceeded extends SapperError {}

const ERRORS = { FormatError, InvalidSpec, IllegalMove, ImpossiblePosition, BudgetExceeded };
const watchers = new Set();
const warned = new Set();
let engine = null;

export async function load(onProgress) {
  // Another call may have begun the download.
  if (onProgress) watchers.add(onProgress);
  engine ??= download((come, total) => watchers.forEach((watcher) => watcher(come, total)))
    .then(start)
    .then((pyodide) => pyodide.pyimport("sapper._browser"))
    .catch((cause) => {
      engine = null; // So the next call tries again.
      throw new Error(`Sapper's engine could not be loaded: ${cause.message}`, { cause });
    });
  await engine.finally(() => watchers.delete(onProgress));
}

export const generate = (spec, options) => call("generate", spec, options);
export const generateMany = (spec, count, options) => call("generateMany", spec, withCount(count, options));
export const puzzle = (spec, options) => call("puzzle", spec, options);
export const puzzleMany = (spec, count, options) => call("puzzleMany", spec, withCount(count, options));
export const analyze = (position, options) => call("analyze", position, options);
export const hint = (position, options) => call("hint", position, options);
export const geometry = (spec) => call("geometry", spec);
export const drill = (pattern, options) => call("drill", pattern, options);
export const grade = (board, options) => call("grade", board, options);

export async function read(data, options) {
  // Bytes are copied, as the other arguments are, but they are too many for JSON.
  if (data instanceof Uint8Array) return call("read", null, options, new Uint8Array(data));
  if (!ArrayBuffer.isView(data?.data)) return call("read", data, options);
  return call("read", { width: data.width, height: data.height }, options, new Uint8Array(data.data));
}

/** Options that are no object are left as they are, for the engine to refuse. */
const withCount = (count, options = {}) => (options?.constructor === Object ? { ...options, count } : options);

async function call(name, subject, options = {}, bytes = undefined) {
  if (subject instanceof Promise) {
    fail({ error: "FormatError", message: `${name} was given a promise: await it first`, symbols: [], readings: [] });
  }
  // Written down first, since the caller's game may go on changing while the engine loads.
  const request = JSON.stringify([subject, options], inJson);
  await load();
  const { result, warnings, failure } = JSON.parse((await engine).call(name, request, bytes));
  if (failure) fail(failure);
  for (const warning of warnings) {
    if (!warned.has(warning)) console.warn(`Sapper's ${name}: ${warning}`);
    warned.add(warning);
  }
  return result;
}

function fail({ error, message, ...details }) {
  throw Object.assign(new (ERRORS[error] ?? SapperError)(message), { name: error }, details);
}

/** What JSON would refuse, or would silently turn into something else. */
function inJson(_key, value) {
  if (typeof value === "bigint") return { bigint: String(value) };
  if (ArrayBuffer.isView(value) || value instanceof Set) return Array.from(value);
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

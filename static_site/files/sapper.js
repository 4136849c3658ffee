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
let engine = null;

export async function load(onProgress) {
  engine ??= download(onProgress)
    .then(start)
    .then((pyodide) => pyodide.pyimport("sapper._browser"))
    .catch((cause) => {
      engine = null; // So the next call tries again.
      throw new Error(`Sapper's engine could not be loaded: ${cause.message}`, { cause });
    });
  await engine;
}

export const generate = (spec, options) => call("generate", spec, options);
export const analyze = (position, options) => call("analyze", position, options);
export const hint = (position, options) => call("hint", position, options);
export const grade = (board, options) => call("grade", board, options);

async function call(name, subject, options = {}) {
  // Written down first, since the caller's game may go on changing while the engine loads.
  const request = JSON.stringify([subject, options], inJson);
  await load();
  const { result, failure } = JSON.parse((await engine).call(name, request));
  if (!failure) return result;
  const { error, message, ...details } = failure;
  throw Object.assign(new (ERRORS[error] ?? SapperError)(message), { name: error }, details);
}

/** What JSON would refuse, or would silently turn into something else. */
function inJson(_key, value) {
  if (typeof value === "bigint") return { bigint: String(value) };
  if (ArrayBuffer.isView(value) || value instanceof Set) return Array.from(value);
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

// What a game in TypeScript writes. test_declarations.py has it checked, but does not run it.

import { analyze, BudgetExceeded, generate, grade, hint, ImpossiblePosition, load, read, SapperError } from "./sapper.js";
import { generateMany, puzzle, puzzleMany } from "./sapper.js";
import type { Board, Cell, Position } from "./sapper.js";

await load((come, all) => console.log(Math.round((100 * come) / all)));

const CORNER = [0, 0] as const;
const SETTINGS = { generator: "no-guess", start: CORNER, rating: [4, 6], seed: 2n ** 60n } as const;
const board: Board = await generate({ width: 9, height: 9, mines: 10 }, SETTINGS);

// One call's results are another's arguments, and a setting that is not chosen is undefined.
declare const seed: number | undefined;
const { difficulty, rating, start } = await grade(board);
await generate("expert", { difficulty, rating, start, seed });
await grade({ mines: [[true, false]] }, { start: CORNER });

// A game's own state, in the forms that games keep it in.
declare const state: { clues: readonly (readonly number[])[]; flags: ReadonlySet<Cell>; mines: number };
const typed: Position = { clues: [Int8Array.of(1, -1)], flags: [[0, 1]] };
typed.flags?.push(start);
await hint(typed, { skip_flagged: true });
const { cell, steps } = await hint(state);
if (cell) console.log(board.numbers[cell[0]]?.[cell[1]], steps.map((step) => step.groups[0]?.label));

try {
  const { safe, mine_probability } = await analyze(state, { trust_flags: true, budget: 1e6 });
  for (const [row, column] of safe) console.log(mine_probability?.[row]?.[column]?.toFixed(2));
} catch (error) {
  if (error instanceof ImpossiblePosition) console.log(error.clues.length, error.uses_total);
  else if (error instanceof BudgetExceeded) console.log(error.safe.length, error.mines.length);
  else if (error instanceof SapperError) console.log(error.message);
}

// A screenshot, and part of a board.
declare const screenshot: ImageData;
const { position, likely } = await read(screenshot, { mines: 99 });
if (position && likely) console.log((await analyze(position)).safe, await analyze(likely, { density: 0.2 }));
await read("1 U", { symbols: { U: "?" }, cut_off: ["top"] });
await hint({ clues: [[1, -1, -2]], cut_off: ["left"], unseen: [[0, 1]] });

// @ts-expect-error: no such side
await analyze({ clues: [[1, -1]], cut_off: ["up"] });
// @ts-expect-error: a misspelt option
await generate("expert", { sead: 1 });
// @ts-expect-error: no such generator
await generate("expert", { generator: "noguess" });
// @ts-expect-error: a board is the secret, and no position
await analyze(board);
// @ts-expect-error: there may be no safe cell
console.log(cell[0]);
// @ts-expect-error: a cell has two numbers
await grade(board, { start: [1] });

const made = await puzzle("8x8/18", { rating: [1, 3], seed: 1 });
const unlike: Cell[] = (await grade(made.position)).differ;
const levels = await generateMany("beginner", 10, { rating: [1, 5], rising: true });
await grade(levels[0]!, { start: unlike[0] });
await puzzleMany("8x8/18", 3, { rising: true });

/** `[row, column]`, from 0 at the top left. */
export type Cell = [row: number, column: number];

/** A level, `"WIDTHxHEIGHT/MINES"`, or the three numbers. */
export type Spec = string | { width: number; height: number; mines: number };
export type Generator = "classic" | "opening" | "no-guess";
export type Difficulty = "easy" | "medium" | "hard";
/** One number, or a range with both its ends. */
export type Range = number | [least: number, most: number];

/** The secret of a game. Grids are indexed `[row][column]`. */
export interface Board {
  width: number;
  height: number;
  /** The cell to open first. */
  start: Cell;
  /** 1 on a mine, and 0 elsewhere. */
  mines: number[][];
  /** What each cell shows once it is open, and -1 on a mine. */
  numbers: number[][];
}

/** What a player sees. */
export interface Position {
  /** The open numbers, and -1 on a covered cell. */
  clues: ArrayLike<number>[];
  /** The board's total, flagged mines included. Probabilities need it. */
  mines?: number | null;
  /** Flags are notes, not evidence, unless `trust_flags` is set. */
  flags?: Cell[];
}

/** A position, or a game's own state in that shape. It is only read. */
export interface PositionLike {
  clues: readonly ArrayLike<number>[];
  mines?: number | null | undefined;
  flags?: readonly Readonly<Cell>[] | ReadonlySet<Readonly<Cell>> | undefined;
}

export interface Analysis {
  /** Every cell that is certainly safe. */
  safe: Cell[];
  /** Every cell that is certainly a mine. */
  mines: Cell[];
  wrong_flags: Cell[];
  /** Null on open cells, and null as a whole if the total of mines is unknown. */
  mine_probability: (number | null)[][] | null;
}

/** Covered cells that a step argues about, which hold from `least` to `most` mines. */
export interface Group {
  label: string;
  cells: Cell[];
  least: number;
  most: number;
}

export interface Step {
  clues: Cell[];
  uses_total: boolean;
  safe: Cell[];
  mines: Cell[];
  /** The argument, with its cells named. */
  text: string;
  groups: Group[];
  /** The same argument by the groups' labels, for a game that draws them. */
  caption: string;
  /** Whether it is a simple step on the way, which a game may fold away. */
  routine: boolean;
}

export interface Hint {
  /** A safe cell, or null if a guess is forced or nothing is open yet. */
  cell: Cell | null;
  /** The proof. */
  steps: Step[];
  wrong_flags: Cell[];
  /** Whether there is a safe move, without giving it away. */
  text: string;
  /** Where to look. */
  clues: Cell[];
  /** Clues with more flags around them than their number. */
  overflagged: Cell[];
}

export interface Grade {
  /** Null if a guess is needed. */
  difficulty: Difficulty | null;
  steps: { single: number; pair: number; group: number; total: number };
  /** From 1 to 10, or null if a guess is needed. */
  rating: number | null;
  most_clues: number | null;
  bbbv: number;
  start: Cell;
}

export interface GenerateOptions {
  generator?: Generator | undefined;
  start?: Readonly<Cell> | "random" | undefined;
  /** The same seed deals the same board as in Python. */
  seed?: number | bigint | undefined;
  method?: "auto" | "rejection" | "repair" | undefined;
  /** Null, as a `Grade` may have, asks for none. So does a null `rating`. */
  difficulty?: Difficulty | null | undefined;
  rating?: Readonly<Range> | null | undefined;
  bbbv?: Readonly<Range> | undefined;
  /** Which board of the seed's series to deal, from 0. */
  index?: number | undefined;
}

export interface AnalyzeOptions {
  trust_flags?: boolean | undefined;
  /** With nothing open and a generator named, every cell is safe. */
  generator?: Generator | undefined;
  budget?: number | undefined;
}

/** Loads the engine, once. The other functions do so themselves. */
export function load(onProgress?: (bytesCome: number, bytesInAll: number) => void): Promise<void>;

export function generate(spec: Spec, options?: GenerateOptions): Promise<Board>;

/** A string is Sapper's text of a position. */
export function analyze(position: PositionLike | string, options?: AnalyzeOptions): Promise<Analysis>;

export function hint(
  position: PositionLike | string,
  options?: { skip_flagged?: boolean | undefined },
): Promise<Hint>;

/** A string is Sapper's text of a board. */
export function grade(
  board: { mines: readonly ArrayLike<number | boolean>[]; start?: Readonly<Cell> | null | undefined } | string,
  options?: { start?: Readonly<Cell> | undefined },
): Promise<Grade>;

export class SapperError extends Error {}
/** The input cannot be read. */
export class FormatError extends SapperError {}
/** No such board, cell or option can exist. */
export class InvalidSpec extends SapperError {}
/** A hint was asked for where no move is left. */
export class IllegalMove extends SapperError {}
/** No layout fits: `clues` clash with each other or, if `uses_total`, with the total. */
export class ImpossiblePosition extends SapperError {
  clues: Cell[];
  uses_total: boolean;
}
/** The work allowed ran out. `safe` and `mines` hold the cells proven until then. */
export class BudgetExceeded extends SapperError {
  safe: Cell[];
  mines: Cell[];
}

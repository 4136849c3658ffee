/** `[row, column]`, from 0 at the top left. */
export type Cell = [row: number, column: number];

/** A corner of a cell: x grows to the right, and y downwards. */
export type Point = [x: number, y: number];

/** Which cells are neighbours: words such as `"hex wrap"`, a named grid, or any graph. */
export type Topology =
  | string
  | { name: string; width?: number; height?: number; wrap?: boolean; holes?: Cell[] }
  | { neighbours: number[][]; polygons?: Point[][] }
  | { polygons: Point[][] };

/** A level, `"WIDTHxHEIGHT/MINES"` with any words of a topology, or an object. */
export type Spec =
  | string
  | { width: number; height: number; mines: number; topology?: Topology }
  | { mines: number; topology: Exclude<Topology, string> };
export type Generator = "classic" | "opening" | "no-guess";
export type Difficulty = "easy" | "medium" | "hard";
/** One number, or a range with both its ends. */
export type Range = number | [least: number, most: number];
export type Side = "top" | "right" | "bottom" | "left";

/** All that a game needs to draw a board and to open its cells. Grids are indexed `[row][column]`. */
export interface Geometry {
  width: number;
  height: number;
  topology: Topology;
  /** A hole has no neighbours, and no corners. */
  neighbours: Cell[][][];
  outlines: Point[][][];
}

/** The secret of a game. Grids are indexed `[row][column]`. */
export interface Board {
  width: number;
  height: number;
  /** The cell to open first. */
  start: Cell;
  /** 1 on a mine, and 0 elsewhere. */
  mines: number[][];
  /** What each cell shows once it is open, -1 on a mine and -2 on a hole. */
  numbers: number[][];
  /** These three are there unless the board is plain squares. */
  topology?: Topology;
  neighbours?: Cell[][][];
  outlines?: Point[][][];
}

/** What a player sees. */
export interface Position {
  /** The open numbers, -1 on a covered or unseen cell, and -2 on an open one with no number. */
  clues: ArrayLike<number>[];
  /** The board's total, flagged mines included. Probabilities need it. */
  mines?: number | null;
  /** Flags are notes, not evidence, unless `trust_flags` is set. */
  flags?: Cell[];
  /** The sides past which the board may go on. While there is one, the total is not used. */
  cut_off?: Side[];
  /** Cells that may be covered or open. They may hold a mine, and are never named in a result. */
  unseen?: Cell[];
  /** Plain squares if it is left out. */
  topology?: Topology;
}

type ReadPosition = Required<Omit<Position, "topology">> & Pick<Board, "topology" | "neighbours" | "outlines">;

/** A position, or a game's own state in that shape. It is only read. */
export interface PositionLike {
  clues: readonly ArrayLike<number>[];
  mines?: number | null | undefined;
  flags?: readonly Readonly<Cell>[] | ReadonlySet<Readonly<Cell>> | undefined;
  cut_off?: readonly Side[] | ReadonlySet<Side> | undefined;
  /** The same as `cut_off`. */
  cutOff?: readonly Side[] | ReadonlySet<Side> | undefined;
  unseen?: readonly Readonly<Cell>[] | ReadonlySet<Readonly<Cell>> | undefined;
  topology?: Topology | undefined;
}

export interface Reading {
  /** Only what is sure. Null if the input is a layout of mines and no more. */
  position: ReadPosition | null;
  /** The best guess, with the assumed total, edges and cells. */
  likely: ReadPosition | null;
  /** What `likely` assumes. Each `text` can follow "if". */
  assumptions: { kind: "total" | "edges" | "cells"; text: string }[];
  board: (Omit<Board, "start"> & { start: Cell | null }) | null;
  format: string;
  note: string | null;
  /** The cells of a screenshot that the user should check. */
  doubtful: Cell[];
  /** Whether it is a grid with no size and no total, which was taken as a whole board. */
  edges_unstated: boolean;
  /** Of one of a `FormatError`'s readings: the key that picks it, together with its `format`. */
  symbols: Record<string, string> | null;
  picture: {
    size: [width: number, height: number];
    box: [left: number, top: number, right: number, bottom: number];
    total_from: "counter" | "likely counter" | "size" | "given" | null;
    cut_off: Side[];
    notes: string[];
  } | null;
}

export interface Analysis {
  /** Every cell that is certainly safe. */
  safe: Cell[];
  /** Every cell that is certainly a mine. */
  mines: Cell[];
  wrong_flags: Cell[];
  /** Null on open and unseen cells, and null as a whole with neither a total to use nor a density. */
  mine_probability: (number | null)[][] | null;
}

/** Covered cells that a step argues about, which hold from `least` to `most` mines. */
export interface Group {
  label: string;
  cells: Cell[];
  least: number;
  most: number;
  /** Its other cells, which are unseen or lie past a side that is cut off. */
  unshown: Cell[];
}

/** `cells` hold from `least` to `most` mines. */
export interface Claim {
  cells: Cell[];
  least: number;
  most: number;
}

/** One picture of a step, with at most two clues and 40 words. */
export interface Frame {
  kind: "follows" | "suppose" | "breaks" | "so" | "search";
  clues: Cell[];
  groups: Group[];
  caption: string;
  /** What it shows or supposes. Null where a supposition breaks. */
  claim: Claim | null;
  uses_total: boolean;
  /** The claims of earlier frames that it uses. */
  given: Claim[];
  /** The cells that the step's earlier frames settled or supposed. */
  safe: Cell[];
  mines: Cell[];
  /** How many suppositions are open. */
  depth: number;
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
  /** What it proves of cells that are not shown, for the steps after it. */
  unshown_safe: Cell[];
  unshown_mines: Cell[];
  /** The name that players know it by, such as "1-2-1". */
  pattern: string;
  /** The sentence that names it, with which the caption begins. */
  title: string;
  /** The clues of the whole pattern, of which the step may need only two. */
  pattern_clues: Cell[];
  /** Whether known mines must be taken off the numbers to see the pattern. */
  reduced: boolean;
  frames: Frame[];
}

export interface Hint {
  /** A safe cell, or null if none is shown or nothing is open yet. */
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

export interface Drill {
  pattern: string;
  seed: number;
  /** What to show. Its sides may be cut off. */
  position: Position;
  /** The safe cell that the `steps` prove by the pattern. */
  cell: Cell;
  steps: Step[];
  /** Every cell that is certain, so any other answer is a guess. */
  safe: Cell[];
  mines: Cell[];
  reduced: boolean;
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

/** The mines of a puzzle, which has no start. */
export type Solution = Omit<Board, "start"> & { start: null };

export interface PuzzleGrade {
  /** These three are null if there are several solutions. */
  difficulty: Difficulty | null;
  rating: number | null;
  most_clues: number | null;
  /** It is empty if there are several solutions. */
  steps: { single?: number; pair?: number; group?: number };
  /** The one solution, or two of them. */
  solutions: Solution[];
  /** The cells at which those two differ. */
  differ: Cell[];
  /** Whether it has one solution only thanks to its total. */
  needs_total: boolean;
}

/** A pencil puzzle: the numbers of `position` allow one layout, which is `board`. */
export interface Puzzle {
  position: ReadPosition;
  board: Solution;
  grade: PuzzleGrade;
}

export type PuzzleOptions = Pick<GenerateOptions, "rating" | "seed" | "index">;

export interface PackOptions {
  /** Spreads the pack evenly over the ratings, easiest first, with no repeats. */
  rising?: boolean | undefined;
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
  /** Gives risks where there is no total, if this share of all cells are mines: 0.2 on expert. */
  density?: number | undefined;
  budget?: number | undefined;
}

export interface ReadOptions {
  format?: string | undefined;
  mines?: number | undefined;
  /** A key from the grid's own symbols into Sapper's, such as `{ "-2": "?", "/": "0" }` or `"-2=? /=0"`. */
  symbols?: Readonly<Record<string, string>> | string | null | undefined;
  /** The sides past which the board may go on. The others are its edges. */
  cut_off?: readonly Side[] | undefined;
  /** The same as `cut_off`. */
  cutOff?: readonly Side[] | undefined;
  /** For Sapper's text that names none. */
  topology?: Topology | undefined;
}

/** Loads the engine, once. The other functions do so themselves. */
export function load(onProgress?: (bytesCome: number, bytesInAll: number) => void): Promise<void>;

export function generate(spec: Spec, options?: GenerateOptions): Promise<Board>;

/** A pack of boards. `index` is that of the first. */
export function generateMany(spec: Spec, count: number, options?: GenerateOptions & PackOptions): Promise<Board[]>;

export function puzzle(spec: Spec, options?: PuzzleOptions): Promise<Puzzle>;

export function puzzleMany(spec: Spec, count: number, options?: PuzzleOptions & PackOptions): Promise<Puzzle[]>;

/** The cells of a spec, before any board is dealt. An object needs no `mines`. */
export function geometry(
  spec: Spec | { width: number; height: number; topology?: Topology } | { topology: Exclude<Topology, string> },
): Promise<Geometry>;

/** A string is Sapper's text of a position. */
export function analyze(position: PositionLike | string, options?: AnalyzeOptions): Promise<Analysis>;

export function hint(
  position: PositionLike | string,
  options?: { skip_flagged?: boolean | undefined; near?: Readonly<Cell> | undefined },
): Promise<Hint>;

/** A position whose easiest way on is a pattern, such as "1-2-1". A seed repeats its drill. */
export function drill(pattern: string, options?: { seed?: number | bigint | undefined }): Promise<Drill>;

/** A position is graded as a puzzle, in which nothing more opens. */
export function grade(position: PositionLike): Promise<PuzzleGrade>;
/** A string is Sapper's text of a board or, with `grade<PuzzleGrade>`, of a position. */
export function grade<Result extends Grade | PuzzleGrade = Grade>(text: string, options?: { start?: Readonly<Cell> | undefined }): Promise<Result>;
export function grade(
  board: { mines: readonly ArrayLike<number | boolean>[]; start?: Readonly<Cell> | null | undefined } | string,
  options?: { start?: Readonly<Cell> | undefined },
): Promise<Grade>;

/** Reads a grid, a link or a file in any of Sapper's formats, or a screenshot's `ImageData`. */
export function read(
  data: string | Uint8Array | { width: number; height: number; data: Uint8Array | Uint8ClampedArray },
  options?: ReadOptions,
): Promise<Reading>;

export class SapperError extends Error {}
/** The input cannot be read. */
export class FormatError extends SapperError {
  /** The symbols of a grid whose meaning the option `symbols` must give. */
  symbols: string[];
  /** The choices, if it can be read in several ways. */
  readings: Reading[];
}
/** No such board, cell or option can exist. */
export class InvalidSpec extends SapperError {}
/** A hint was asked for where no move is left. */
export class IllegalMove extends SapperError {}
/** No layout fits: `clues` clash with each other or, if `uses_total`, with the total. */
export class ImpossiblePosition extends SapperError {
  clues: Cell[];
  uses_total: boolean;
  /** If it would fit as part of a larger board, sides that it is enough to cut off. */
  fits_cut_off: Side[];
}
/** The work allowed ran out. `safe` and `mines` hold the cells proven until then. */
export class BudgetExceeded extends SapperError {
  safe: Cell[];
  mines: Cell[];
}

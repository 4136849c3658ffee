// The picture of one cell. Every state has a shape of its own, as well as a colour.

import { MARKED_SAFE, NUMBERS } from "./grid.js";
import { SQUARE } from "./outline.js";

/** What can be drawn on a cell, as bits. */
export const MARK = Object.fromEntries(
  [
    ...["safe", "mine", "wrong", "best", "played", "clue", "clash", "area"],
    ...["bomb", "exploded", "start", "pressed", "hover", "cursor", "remote", "zero", "doubtful"],
    ...["ifSafe", "ifMine", "near", "held"],
  ].map((name, bit) => [name, 1 << bit]),
);

const MARK_STATES = 2 ** Object.keys(MARK).length;

/** Frames in which the lid of a newly opened cell shrinks away. */
export const LID_FRAMES = 5;

/** Groups of cells take the colours --group-0 and on, in turn. */
export const GROUP_COLOURS = 6;

// Shapes are drawn in a square of 100.
const SHAPES = {
  pole: new Path2D("M38 22V74M28 75H54"),
  pennant: new Path2D("M41 19L78 37L41 55Z"),
  spikes: new Path2D("M50 20V78M21 49H79M30 29L70 69M70 29L30 69"),
  ball: new Path2D("M29 49a21 21 0 1 0 42 0a21 21 0 1 0 -42 0M38 42a5 5 0 1 1 10 0a5 5 0 1 1 -10 0"),
  tick: new Path2D("M29 50L44 65L72 33"),
  cross: new Path2D("M24 23L76 75M76 23L24 75"),
  diamond: new Path2D("M50 26L72 48L50 70L28 48Z"),
  corner: new Path2D("M8 8H46L8 46Z"),
  dot: new Path2D("M12 19a7 7 0 1 0 14 0a7 7 0 1 0 -14 0"),
  spot: new Path2D("M42 50a8 8 0 1 0 16 0a8 8 0 1 0 -16 0"),
  burst: new Path2D(
    "M50 4L60 24L82 16L76 39L96 50L76 61L82 84L60 76L50 96L40 76L18 84L24 61L4 50L24 39L18 16L40 24Z",
  ),
  circle: new Path2D("M6 49a44 44 0 1 0 88 0a44 44 0 1 0 -88 0"),
  star: new Path2D("M19 1L24 13L37 14L27 22L30 35L19 28L8 35L11 22L1 14L14 13Z"),
  pointer: new Path2D("M64 62L98 76L84 82L78 97Z"),
  hatching: new Path2D("M12 42L42 12M12 72L72 12M28 88L88 28M58 88L88 58"),
  sights: new Path2D("M7 30V7H30M70 7H93V30M93 70V93H70M30 93H7V70"),
};

/** Draws tiles of one size in the present theme, each kind once. */
export class Tiles {
  #drawn = new Map();
  #style = getComputedStyle(document.documentElement);
  #pen;
  #outline;

  constructor(pixels) {
    this.pixels = pixels;
    this.font = getComputedStyle(document.body).fontFamily;
    this.isClassic = document.documentElement.dataset.theme === "classic";
  }

  colour(name) {
    return this.#style.getPropertyValue(`--${name}`).trim();
  }

  /**
   * `risk` is a whole percentage, or -1 for none. A `group` has a label, an order and edges.
   * The middle of the tile is the centre of its `outline`.
   */
  get(symbol, marks = 0, risk = -1, lid = 0, group = null, outline = SQUARE) {
    let key = (((outline.id * MARK_STATES + marks) * 128 + symbol.charCodeAt(0)) * 102 + risk + 1) * 8 + lid;
    if (group) key += JSON.stringify(group);
    if (!this.#drawn.has(key)) this.#drawn.set(key, this.#draw(symbol, marks, risk, lid, group, outline));
    return this.#drawn.get(key);
  }

  #draw(symbol, marks, risk, lid, group, outline) {
    const canvas = document.createElement("canvas");
    [canvas.height, canvas.width] = outline.reach.map((half) => Math.ceil(2 * half * this.pixels));
    const pen = (this.#pen = canvas.getContext("2d"));
    this.#outline = outline;
    pen.translate(canvas.width / 2, canvas.height / 2);
    pen.scale((this.pixels * outline.room) / 100, (this.pixels * outline.room) / 100);
    pen.translate(-50, -50);
    pen.lineCap = pen.lineJoin = "round";
    // A tile is drawn over the one before it, and must leave the cells beside it alone.
    if (!outline.isSquare) pen.clip(outline.path());
    pen.fillStyle = this.colour(this.isClassic ? "tile-shade" : "card");
    pen.fill(outline.path());
    const has = (name) => (marks & MARK[name]) !== 0;
    if (symbol === "N") this.#unseen(has);
    else if (!"?F".includes(symbol)) this.#open(symbol, has, lid);
    else if (group) this.#member(symbol, has, group);
    else this.#covered(symbol, has, risk);
    if (has("near")) this.#slab(`${this.colour("tile-near")}38`);
    if (has("near")) this.#ring("tile-near", 5);
    if (has("held")) this.#ring("tile-flag", 12);
    if (has("played")) this.#ring("tile-ink", 9);
    if (has("best")) this.#stroke(SHAPES.circle, "tile-best", 11);
    if (has("best")) this.#badge(SHAPES.star, "tile-best");
    if (has("played")) this.#badge(SHAPES.pointer, "tile-ink");
    if (has("doubtful")) this.#ring("tile-ring", 9, [12, 15]);
    if (has("doubtful")) this.#corner(null, "?");
    if (has("cursor") && outline.isSquare) this.#stroke(SHAPES.sights, "text", 11);
    else if (has("cursor")) this.#ring("text", 11);
    return canvas;
  }

  #open(symbol, has, lid) {
    this.#slab(this.colour(has("clue") ? "tile-lit" : "tile-open"));
    if (has("clash")) this.#slab(`${this.colour("tile-mine")}66`);
    if (symbol === MARKED_SAFE) this.#markedSafe(has);
    else if (symbol === "S") this.#text("#", "tile-8", 56, 400);
    else if (symbol !== "0") this.#number(NUMBERS.indexOf(symbol));
    else if (has("clash") || has("clue") || has("zero")) this.#text("0", "tile-8", 66, 700);
    if (has("start")) this.#inCorner(() => this.#fill(SHAPES.dot, this.isClassic ? "tile-shade" : "tile"));
    if (has("clue")) this.#ring("tile-ring", 8);
    if (has("clash")) this.#ring("bad", 8);
    if (has("clash")) this.#inCorner(() => this.#fill(SHAPES.corner, "bad"));
    if (lid && !this.isClassic) this.#slab(this.colour("tile"), 50 - (lid / (LID_FRAMES + 1)) * 46);
  }

  #markedSafe(has) {
    if (has("wrong") || has("mine")) this.#slab(this.colour("tile-even"));
    if (has("wrong") || has("mine")) this.#stroke(SHAPES.cross, "tile-ink", 8);
    this.#fill(SHAPES.spot, "muted");
  }

  /** The eight colours come round again from 9. */
  #number(number) {
    this.#text(String(number), `tile-${((number - 1) % 8) + 1}`, number > 9 ? 54 : 66, this.isClassic ? 900 : 700);
  }

  #unseen(has) {
    this.#slab(this.colour("well"));
    if (has("ifSafe") || has("ifMine")) this.#assumed(has);
    else this.#stroke(SHAPES.hatching, "muted", 3);
  }

  /** What holds only on an assumption is an outline, on a cell that keeps its plain colour. */
  #assumed(has) {
    if (has("ifMine")) return this.#stroke(SHAPES.diamond, "tile-ink", 5);
    this.#ring("tile-best", 8, [6, 16]);
    this.#stroke(SHAPES.tick, "tile-ink", 19);
    this.#stroke(SHAPES.tick, "card", 10);
  }

  #covered(symbol, has, risk) {
    const isAssumed = has("ifSafe") || has("ifMine");
    const flagged = symbol === "F";
    if (has("exploded")) {
      this.#slab(this.colour("tile-flag"));
      this.#fill(SHAPES.burst, "tile-lit");
      return this.#bomb();
    }
    if (has("pressed") && !flagged) return this.#slab(this.colour("line"));
    let face = this.colour(risk < 0 || flagged || isAssumed || has("remote") ? "tile" : heat(risk));
    if (has("safe") && !flagged) face = this.colour("tile-safe");
    if (has("mine") && !flagged) face = this.colour("tile-mine");
    if (has("wrong")) face = this.colour("tile-even");
    this.#raised(face, has("hover"));

    if (flagged) {
      this.#flag(has);
      if (has("mine")) this.#corner(SHAPES.diamond);
      else if (has("ifSafe")) this.#ring("tile-best", 8, [6, 16]);
      else if (risk >= 0 && !has("wrong")) this.#corner(null, "?");
    } else if (has("bomb")) this.#bomb();
    else if (has("safe")) this.#stroke(SHAPES.tick, "tile-ink", 10);
    else if (has("mine")) this.#fill(SHAPES.diamond, "tile-ink");
    else if (isAssumed) this.#assumed(has);
    else if (risk >= 0 && has("remote")) this.#text(String(risk), "tile-faint", 36, 400, 47);
    else if (risk >= 0) this.#text(String(risk), "tile-ink", 44, 600, 47);
    if (has("area")) this.#ring("tile-ring", 7, [12, 15]);
  }

  /** A cell of a group. Squares that have `edges` join up inside one outline. */
  #member(symbol, has, { label, order, edges }) {
    const colour = `group-${order % GROUP_COLOURS}`;
    const shape = edges ? joinedSquare(edges) : this.#outline.path(7, 14);
    this.#pen.fillStyle = mix(this.colour(colour), this.colour("card"), 0.68);
    this.#pen.fill(shape);
    this.#stroke(shape, colour, 8);
    const sign = has("safe") ? SHAPES.tick : has("mine") ? SHAPES.diamond : null;
    if (!sign && symbol !== "F") return this.#text(label, "tile-ink", 56 / label.length ** 0.5, 700);
    this.#pen.save();
    this.#pen.translate(-14, -12);
    this.#text(label, "tile-ink", 50 / label.length ** 0.5, 700);
    this.#pen.restore();
    this.#pen.save();
    this.#pen.transform(0.62, 0, 0, 0.62, 37, 38);
    if (symbol === "F") this.#flag(has);
    else if (has("safe")) this.#stroke(sign, "good", 16);
    else this.#fill(sign, "bad");
    this.#pen.restore();
  }

  #flag(has) {
    this.#stroke(SHAPES.pole, "tile-ink", 7);
    this.#fill(SHAPES.pennant, "tile-flag");
    if (has("wrong")) this.#stroke(SHAPES.cross, "tile-ink", 8);
  }

  #badge(shape, colour) {
    this.#inCorner(() => {
      this.#stroke(shape, "card", 6);
      this.#fill(shape, colour);
    });
  }

  /** Only a square has room in its corners, so on other cells a sign moves towards the middle. */
  #inCorner(draw) {
    this.#pen.save();
    if (!this.#outline.isSquare) this.#pen.transform(0.75, 0, 0, 0.75, 12.5, 12.5);
    draw();
    this.#pen.restore();
  }

  #bomb() {
    this.#stroke(SHAPES.spikes, "tile-ink", 7);
    this.#fill(SHAPES.ball, "tile-ink");
  }

  /** A small sign beside a flag, for what the engine makes of it. */
  #corner(shape, text) {
    this.#inCorner(() => {
      this.#pen.transform(0.55, 0, 0, 0.55, 48, 44);
      if (shape) this.#fill(shape, "tile-ink");
      else this.#text(text, "tile-ink", 76, 700);
    });
  }

  /** The face of a covered cell. The classic one has bevels, lit from the top left. */
  #raised(face, isHovered) {
    if (!this.isClassic) {
      this.#slab(mix(face, "#101830", 0.2));
      return this.#slab(mix(face, "#ffffff", isHovered ? 0.25 : 0), 3, 7);
    }
    for (const { path, isLit } of this.#outline.bevels()) this.#fill(path, isLit ? "tile-light" : "tile-shade");
    this.#slab(mix(face, "#ffffff", isHovered ? 0.25 : 0), 12);
  }

  #slab(colour, inset = 3, lip = 0) {
    const { isSquare, room } = this.#outline;
    // Other tiles land up to half a pixel off their place, which must not close the gap between them.
    const gap = isSquare || this.isClassic ? 0 : Math.min(90 / (this.pixels * room), 10);
    this.#pen.fillStyle = colour;
    this.#pen.fill(this.#outline.path(Math.max(inset, gap), this.isClassic ? 0 : 15, lip));
  }

  #ring(colour, width, dashes = []) {
    const path = this.#outline.path(this.#outline.isSquare ? 6 : 4 + width / 2, 14);
    this.#pen.setLineDash(dashes);
    this.#stroke(path, colour, width);
    this.#pen.setLineDash([]);
  }

  #fill(path, colour) {
    this.#pen.fillStyle = this.colour(colour);
    this.#pen.fill(path);
  }

  #stroke(path, colour, lineWidth) {
    Object.assign(this.#pen, { strokeStyle: this.colour(colour), lineWidth }).stroke(path);
  }

  #text(text, colour, size, weight, middle = 50) {
    const font = `${weight} ${size}px ${this.font}`;
    Object.assign(this.#pen, { fillStyle: this.colour(colour), font, textAlign: "center" });
    this.#pen.fillText(text, 50, middle + size * 0.36);
  }
}

/** `edges` says which of the top, right, bottom and left sides end a group. The rest run off the tile. */
function joinedSquare(edges) {
  const [top, right, bottom, left] = edges.map((isEdge) => (isEdge ? 7 : -20));
  const shape = new Path2D();
  shape.roundRect(left, top, 100 - left - right, 100 - top - bottom, 14);
  return shape;
}

function heat(risk) {
  return `tile-${risk < 15 ? "low" : risk < 40 ? "some" : risk <= 60 ? "even" : "high"}`;
}

function mix(from, to, share) {
  const channel = (colour, at) => parseInt(colour.slice(at, at + 2), 16);
  const mixed = [1, 3, 5].map((at) => channel(from, at) * (1 - share) + channel(to, at) * share);
  return `#${mixed.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;
}

/** One tile as an element, for a legend or a button. It follows the theme. */
export function swatch(symbol, marks = 0, risk = -1, group = null) {
  const canvas = Object.assign(document.createElement("canvas"), { className: "swatch" });
  canvas.width = canvas.height = 90;
  const tile = () => new Tiles(90).get(symbol, marks, risk, 0, group);
  const draw = () => canvas.getContext("2d").drawImage(tile(), 0, 0);
  draw();
  document.addEventListener("theme", draw);
  return canvas;
}

// @ts-check
// The outline of a cell, as the engine gave it, and the paths that a tile draws inside it.

/** @typedef {number[]} Corner `[x, y]` from the cell's centre, where the usual cell is 1 across. */

const UNIT_SQUARE = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
// A sign stays this large even in a sliver of a cell.
const LEAST_ROOM = 0.3;

export class Outline {
  /**
   * @param {Corner[]} corners
   * @param {number} id It tells the outlines of one board apart.
   */
  constructor(corners, id) {
    this.corners = corners;
    this.id = id;
    this.isSquare = String(corners) === String(UNIT_SQUARE);
    /** How far it reaches from its centre: down or up, and across. */
    this.reach = [1, 0].map((axis) => Math.max(...corners.map((corner) => Math.abs(corner[axis]))));
    const distances = sidesOf(corners).map(([[x, y], [u, v]]) => Math.abs(x * v - u * y) / Math.hypot(u - x, v - y));
    /** The width of the largest circle around its centre. */
    this.width = Math.max(2 * Math.min(...distances.filter(Number.isFinite)), LEAST_ROOM);
    /** The width of the square in which its signs are drawn. That square is 100 wide to a path. */
    this.room = Math.min(this.width, Math.sqrt(this.width));
  }

  /**
   * By the even-odd rule.
   * @param {number} x
   * @param {number} y
   */
  holds(x, y) {
    const crossed = sidesOf(this.corners).filter(
      ([[x1, y1], [x2, y2]]) => y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1),
    );
    return crossed.length % 2 === 1;
  }

  /** The outline drawn `inset`, with corners of a `radius`, and with a `lip` left free below it. */
  path(inset = 0, radius = 0, lip = 0) {
    const path = new Path2D();
    if (this.isSquare) {
      path.roundRect(inset, inset, 100 - 2 * inset, 100 - 2 * inset - lip, radius);
      return path;
    }
    const corners = this.#inset(inset + lip / 4).map(([x, y]) => [x, y - lip / 3]);
    const sides = sidesOf(corners).map(([from, to]) => [along(from, to, radius), along(to, from, radius), to]);
    sides.forEach(([start, end, corner], at) => {
      const [next] = sides[(at + 1) % sides.length];
      path.lineTo(start[0], start[1]);
      path.lineTo(end[0], end[1]);
      path.quadraticCurveTo(corner[0], corner[1], next[0], next[1]);
    });
    path.closePath();
    return path;
  }

  /** A wedge from the centre to each side, and whether that side faces the top left. */
  bevels() {
    return sidesOf(this.#inset(0)).map(([[x, y], [u, v]]) => ({
      path: new Path2D(`M50 50L${x} ${y}L${u} ${v}Z`),
      isLit: (x + u) / 2 - 50 + 0.9 * ((y + v) / 2 - 50) < 0,
    }));
  }

  /** @param {number} inset */
  #inset(inset) {
    const scale = 100 / this.room - (2 * inset) / this.width;
    return this.corners.map((corner) => corner.map((value) => 50 + value * scale));
  }
}

export const SQUARE = new Outline(UNIT_SQUARE, 0);

/** @param {Corner[]} corners */
function sidesOf(corners) {
  return corners.map((corner, at) => [corner, corners[(at + 1) % corners.length]]);
}

/**
 * The point at a distance along a side, but never past its middle.
 * @param {Corner} from
 * @param {Corner} to
 * @param {number} distance
 */
function along(from, to, distance) {
  const share = Math.min(distance / Math.hypot(to[0] - from[0], to[1] - from[1]) || 0, 0.5);
  return from.map((start, axis) => start + (to[axis] - start) * share);
}

// Fingers on a board. The page scrolls it itself, and so knows which touches are no tap.

const LONG_PRESS_MS = 350;
const TAP_SLOP = 12;
const FLING_DECAY_MS = 300;
const SLOWEST_FLING = 0.03; // Pixels a millisecond.
const SPEED_SAMPLE_MS = 100;
// A finger that was on its way to stop a fling may land just after it has stopped.
const AFTER_FLING_MS = 150;

export function listenToFingers(board, actions) {
  const { viewport } = board;
  const fling = new Fling(viewport);
  const fingers = new Map();
  /** A lone finger that has not moved yet, and so may be a tap or a long press. */
  let press = null;
  let paint = null;
  /** The point of the board that the fingers hold, and their spread and the zoom at that time. */
  let grip = null;
  let trail = [];

  function endPress() {
    const ended = press;
    clearTimeout(press?.timer);
    press = null;
    board.showPressed(null);
    return ended;
  }

  function beginPress(event, cell) {
    board.pointAt(null);
    board.cursor = cell;
    board.showPressed(cell);
    board.showNeighbours(cell);
    // A long press acts only when the finger lifts, since it may yet be the start of a pan.
    const timer = setTimeout(() => {
      press.isLong = true;
      board.mark("pressed", { held: [cell] });
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(20);
    }, LONG_PRESS_MS);
    press = { cell, timer, event, isLong: false };
  }

  function takeGrip() {
    const { middle, spread } = measure(fingers);
    grip = { point: viewport.pointAt(middle), spread, size: viewport.size };
    trail = [];
  }

  addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    const stopsFling = fling.stop();
    endPress(); // A second finger, wherever it lands.
    paint = null;
    if (event.isPrimary) fingers.clear();
    if (!board.element.contains(event.target) || !viewport.view) return;
    fingers.set(event.pointerId, event);
    takeGrip();
    const cell = viewport.cellAt(event);
    if (cell && event.isPrimary && !stopsFling) beginPress(event, cell);
  });

  addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    fingers.set(event.pointerId, event);
    if (press) {
      if (distance(event, press.event) <= TAP_SLOP) return;
      paint = actions.stroke?.();
      const { cell } = endPress();
      paint?.(cell);
    }
    if (paint) {
      const cell = viewport.cellAt(event);
      return cell && paint(cell);
    }
    const { middle, spread } = measure(fingers);
    viewport.hold(grip.point, middle, grip.spread && (grip.size * spread) / grip.spread);
    trail.push({ ...middle, timeStamp: event.timeStamp });
  });

  function lift(event) {
    if (!fingers.delete(event.pointerId)) return;
    const tap = endPress();
    if (fingers.size) return takeGrip();
    if (event.type === "pointercancel") return;
    if (tap?.isLong) (actions.hold ?? actions.flag)(tap.cell);
    else if (tap) actions.primary(tap.cell);
    else fling.start(trail.filter(({ timeStamp }) => event.timeStamp - timeStamp < SPEED_SAMPLE_MS));
  }
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
}

const distance = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

function measure(fingers) {
  const [one, other = one] = fingers.values();
  const mean = (axis) => (one[axis] + other[axis]) / 2;
  const middle = { clientX: mean("clientX"), clientY: mean("clientY") };
  return { middle, spread: distance(one, other) };
}

/** The board gliding on after a quick drag. */
class Fling {
  #viewport;
  #frame = null;
  #movedAt = -Infinity;

  constructor(viewport) {
    this.#viewport = viewport;
  }

  /** `trail` is the finger's last few moves. */
  start(trail) {
    const [first, last] = [trail[0], trail.at(-1)];
    const taken = last?.timeStamp - first?.timeStamp;
    if (!taken) return;
    const { scroller } = this.#viewport;
    const [across, down] = ["clientX", "clientY"].map((axis) => (last[axis] - first[axis]) / taken);
    const [left, top, began] = [scroller.scrollLeft, scroller.scrollTop, performance.now()];
    const glide = () => {
      const now = performance.now();
      const share = Math.exp((began - now) / FLING_DECAY_MS);
      const reach = FLING_DECAY_MS * (1 - share);
      const before = `${scroller.scrollLeft},${scroller.scrollTop}`;
      scroller.scrollTo(left - across * reach, top - down * reach);
      if (before !== `${scroller.scrollLeft},${scroller.scrollTop}`) this.#movedAt = now;
      const going = Math.hypot(across, down) * share > SLOWEST_FLING;
      const blocked = now - Math.max(this.#movedAt, began) > AFTER_FLING_MS;
      this.#frame = going && !blocked ? requestAnimationFrame(glide) : null;
    };
    this.#frame = requestAnimationFrame(glide);
  }

  /** Returns whether the board was still moving. */
  stop() {
    const moving = this.#frame !== null || performance.now() - this.#movedAt < AFTER_FLING_MS;
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#movedAt = -Infinity;
    return moving;
  }
}

// How a board is worked: one tab stop, arrows to move it, and Enter, Space or a click to choose.

const DIRECTIONS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const SIDEWAYS_COST = 2.5;

export const directionOf = (event) => DIRECTIONS[event.key];

/** Of points with `x` and `y`, the nearest that lies in `direction`, favouring straight ahead. */
export function nearestToward(from, direction, points) {
  let nearest,
    leastCost = Infinity;
  for (const point of points) {
    const [dx, dy] = [point.x - from.x, point.y - from.y];
    const ahead = dx * direction.x + dy * direction.y;
    const cost = ahead + SIDEWAYS_COST * Math.abs(dx * direction.y - dy * direction.x);
    if (ahead >= 1 && cost < leastCost) [nearest, leastCost] = [point, cost];
  }
  return nearest;
}

const cellOf = (event) => event.target.closest("[data-cell]");

export class Cursor {
  #current = null;
  #next;
  #saveView;
  /** The arrow presses that led here. The opposite arrow undoes the last, so the way back is the same. */
  #trail = [];

  /**
   * `root` is an HTML element, since a focus listener would make an SVG one a tab stop. The cells
   * in it have `data-cell`. `next(cell, direction)` gives the cell that an arrow leads to, if any.
   * Where that can turn the board too, `saveView()` gives a function that turns it back.
   * `aimedAt(click)` says which cell a click meant, if any.
   */
  constructor(root, { next, choose, aimedAt = cellOf, saveView = () => null }) {
    this.#next = next;
    this.#saveView = saveView;
    this.moveTo(root.querySelector("[data-cell]"));
    root.addEventListener("focusin", (event) => this.moveTo(cellOf(event) ?? this.#current));
    root.addEventListener("click", (event) => {
      // A screen reader's click has no place, and no count.
      const cell = event.detail ? aimedAt(event) : cellOf(event);
      if (cell) choose(cell.dataset.cell);
    });
    root.addEventListener("keydown", (event) => {
      const [cell, direction] = [cellOf(event), directionOf(event)];
      if (!cell || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
      if (direction) this.#step(cell, direction);
      else if (event.key !== "Enter" && event.key !== " ") return;
      else if (!event.repeat) choose(cell.dataset.cell);
      event.preventDefault();
    });
  }

  get current() {
    return this.#current;
  }

  moveTo(cell) {
    if (cell !== this.#current) this.forgetTrail();
    this.#current?.setAttribute("tabindex", -1);
    cell.setAttribute("tabindex", 0);
    this.#current = cell;
  }

  forgetTrail() {
    this.#trail = [];
  }

  #step(cell, direction) {
    const trail = this.#trail;
    const last = trail.at(-1);
    if (last && last.direction.x === -direction.x && last.direction.y === -direction.y) {
      trail.pop();
      last.restoreView?.();
      last.cell.focus();
    } else {
      const restoreView = this.#saveView();
      const next = this.#next(cell, direction);
      if (next) trail.push({ cell, direction, restoreView });
      next?.focus();
    }
    this.#trail = trail;
  }
}

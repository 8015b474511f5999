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

// What the last two clicks anywhere on the page fell on.
let clicked = [null, null];
document.addEventListener("click", ({ target }) => (clicked = [clicked[1], target]), true);

/** The second half of a double click is no choice, unless the first was on another cell. */
function isEcho(event) {
  const [before, now] = clicked.map((target) => target?.closest("[data-cell]"));
  return event.detail > 1 && (!before || before === now);
}

export class Cursor {
  #current = null;

  /**
   * The board's cells have `data-cell`. `next(cell, direction)` gives a neighbour, if any.
   * Where cells overlap, `aimedAt(event)` says which one a click meant.
   */
  constructor(root, { next, choose, aimedAt }) {
    const cellOf = (event) => event.target.closest("[data-cell]");
    this.moveTo(root.querySelector("[data-cell]"));
    root.addEventListener("focusin", (event) => this.moveTo(cellOf(event) ?? this.#current));
    root.addEventListener("click", (event) => {
      if (!cellOf(event) || isEcho(event)) return;
      // A screen reader's click has no place, and no count.
      choose((aimedAt && event.detail ? aimedAt(event) : cellOf(event)).dataset.cell);
    });
    root.addEventListener("keydown", (event) => {
      const [cell, direction] = [cellOf(event), directionOf(event)];
      if (!cell || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
      if (direction) next(cell, direction)?.focus();
      else if (event.key !== "Enter" && event.key !== " ") return;
      else if (!event.repeat) choose(cell.dataset.cell);
      event.preventDefault();
    });
  }

  get current() {
    return this.#current;
  }

  moveTo(cell) {
    this.#current?.setAttribute("tabindex", -1);
    cell.setAttribute("tabindex", 0);
    this.#current = cell;
  }
}

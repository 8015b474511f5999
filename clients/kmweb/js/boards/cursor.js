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

export class Cursor {
  #current = null;
  #lastClicked = null;

  /** The board's cells have `data-cell`. `next(cell, direction)` gives a neighbour, if any. */
  constructor(root, { next, choose }) {
    const cellOf = (event) => event.target.closest("[data-cell]");
    this.moveTo(root.querySelector("[data-cell]"));
    root.addEventListener("focusin", (event) => this.moveTo(cellOf(event) ?? this.#current));
    root.addEventListener("click", (event) => {
      const cell = cellOf(event);
      // A double click is one choice: its second half might be the other player's move.
      const repeated = event.detail > 1 && cell === this.#lastClicked;
      this.#lastClicked = cell;
      if (cell && !repeated) choose(cell.dataset.cell);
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

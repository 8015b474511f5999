// Draws an edge by a tap on it, a tap on each of its dots, or a drag from one dot to the other.
// It goes by coordinates, since a phone moves a tap's target to the nearest thing that is clickable.

// Lengths in the picture's units.
export const CELL = 100;
export const DOT_REACH = 26;
export const EDGE_REACH = 26; // to either side, which leaves the middle of a box to no edge
const WIDE_DOT_REACH = 42; // where only a dot can be meant
const DRAG_LENGTH = 30; // a press that moves less is a tap

const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

export class DotsPointer {
  /** The dot that has been tapped or is being dragged from. */
  selected = null;
  /** The edge that a drag would draw if it ended now. */
  aimed = null;
  #dots;
  #edges;
  #changed;
  #press = null; // where it began, and whether it `isDrag`

  /** `dots` have a `name`, an `x` and a `y`. `choose` is given an edge that a drag has drawn. */
  constructor(picture, dots, edges, { choose, changed }) {
    this.#dots = dots;
    this.#edges = edges;
    this.#changed = changed;
    const pointOf = ({ clientX, clientY }) =>
      new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM().inverse());
    picture.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) this.#press = { from: pointOf(event), isDrag: false };
    });
    picture.addEventListener("pointermove", (event) => {
      if (!event.isPrimary || event.buttons !== 1 || !this.#press) return;
      if (this.#drag(pointOf(event))) picture.setPointerCapture(event.pointerId);
    });
    picture.addEventListener("pointerup", (event) => {
      if (!event.isPrimary || event.button || !this.#press || !this.#drag(pointOf(event))) return;
      const { aimed } = this;
      this.#press = null;
      this.deselect();
      if (aimed) choose(aimed);
    });
    picture.addEventListener("pointercancel", () => this.deselect());
  }

  /** The edge that the tap which has just ended draws, if any. A tap on a first dot selects it. */
  takeTap() {
    const point = this.#press?.from;
    this.#press = null;
    if (!point) return null;
    const first = this.selected;
    const joined = this.#edgeBetween(first, this.#dotAt(point, WIDE_DOT_REACH));
    const dot = this.#dotAt(point, DOT_REACH);
    this.selected = joined || dot === first ? null : dot;
    this.#changed();
    return joined ?? (dot ? null : this.#edgeAt(point));
  }

  deselect() {
    this.selected = this.aimed = null;
    this.#changed();
  }

  /** Follows a press to this point, and says whether it has become a drag. */
  #drag(point) {
    const press = this.#press;
    press.isDrag ||= distance(press.from, point) > DRAG_LENGTH;
    if (!press.isDrag) return false;
    this.selected = this.#dotAt(press.from, WIDE_DOT_REACH);
    this.aimed = this.#edgeBetween(this.selected, this.#dotAt(point, WIDE_DOT_REACH));
    this.#changed();
    return true;
  }

  #nearestDots(point) {
    return this.#dots.toSorted((one, other) => distance(one, point) - distance(other, point));
  }

  #dotAt(point, reach) {
    const [dot] = this.#nearestDots(point);
    return distance(dot, point) <= reach ? dot.name : null;
  }

  #edgeAt(point) {
    const [one, other] = this.#nearestDots(point);
    const [along, across] = one.y === other.y ? ["x", "y"] : ["y", "x"];
    const isBetween = (point[along] - one[along]) * (point[along] - other[along]) < 0;
    const isNear = Math.abs(point[across] - one[across]) <= EDGE_REACH;
    return isBetween && isNear ? this.#edgeBetween(one.name, other.name) : null;
  }

  #edgeBetween(one, other) {
    return (
      this.#edges.find((edge) => edge === `${one}-${other}` || edge === `${other}-${one}`) ?? null
    );
  }
}

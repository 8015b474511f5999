// Morris laid flat: the classic board, or the cube's six faces unfolded.

import { Cursor, nearestToward } from "../../cursor.js";
import { html, set, setClasses, svg } from "../../dom.js";
import { SIDE, drawNode, facesOf, holds, pathThrough, placeOf } from "./faces.js";

export class FlatView {
  #faces;
  #front;

  constructor(layout, choose) {
    this.#faces = facesOf(layout).map((face) => ({ ...face, picture: drawFace(face) }));
    const kind = this.#faces.length > 1 ? "net" : "classic";
    this.element = html("div", { class: kind }, ...this.#faces.map(({ picture }) => picture));
    this.cells = [...this.element.querySelectorAll(".node")];
    const next = (cell, direction) =>
      nearestToward(placeOf(cell), direction, this.cells.map(placeOf))?.cell;
    new Cursor(this.element, { next, choose });
    // A small screen has room to play on one face. A tap on another enlarges that one.
    for (const face of this.#faces)
      face.picture.addEventListener("click", () => this.#enlarge(face));
    this.#enlarge(this.#faces[0]);
  }

  /** Enlarges a face that holds all these nodes. Says if that moved anything. */
  reveal(nodes) {
    const face = [this.#front, ...this.#faces].find((each) =>
      nodes.every((node) => holds(each, node)),
    );
    const before = face.picture.clientWidth;
    this.#enlarge(face);
    return face.picture.clientWidth > before + 1;
  }

  mark() {} // every node is in sight

  #enlarge(front) {
    this.#front = front;
    for (const face of this.#faces) setClasses(face.picture, { front: face === front });
  }
}

function drawFace({ name, spots, lines }) {
  const margin = name ? 0.55 : 0.95;
  const frame = { x: -margin, y: -margin, width: SIDE + 2 * margin, height: SIDE + 2 * margin };
  const nodes = spots.map(({ node, x, y }) => {
    const cell = drawNode(node);
    set(cell, { transform: `translate(${x} ${y})` });
    return cell;
  });
  const middle = SIDE / 2;
  const labels = name ? [label("name", middle, middle, name)] : [...coordinates()];
  return svg(
    "svg",
    { viewBox: Object.values(frame).join(" "), "data-face": name },
    svg("rect", { class: "panel", rx: 0.3, ...frame }),
    svg("path", { class: "lines", d: pathThrough(lines) }),
    ...labels,
    ...nodes,
  );
}

function* coordinates() {
  for (let index = 0; index <= SIDE; index++) {
    yield label("label", index, SIDE + 0.68, "abcdefg"[index]);
    yield label("label", -0.68, SIDE - index, index + 1);
  }
}

const label = (kind, x, y, text) => svg("text", { class: kind, x, y, "aria-hidden": true }, text);

// Morris laid flat: the classic board, or the cube's six faces unfolded.

import { Cursor, nearestToward } from "../../cursor.js";
import { html, set, svg } from "../../dom.js";
import { SIDE, drawNode, facesOf, pathThrough, placeOf } from "./faces.js";

export class FlatView {
  constructor(layout, choose) {
    const faces = facesOf(layout);
    const kind = faces.length > 1 ? "net" : "classic";
    this.element = html("div", { class: kind }, ...faces.map(drawFace));
    this.cells = [...this.element.querySelectorAll(".node")];
    const next = (cell, direction) =>
      nearestToward(placeOf(cell), direction, this.cells.map(placeOf))?.cell;
    new Cursor(this.element, { next, choose });
  }

  /** On a small screen the net is taller than the window. */
  reveal(node) {
    this.cells.find((cell) => cell.dataset.cell === node).scrollIntoView({ block: "nearest" });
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

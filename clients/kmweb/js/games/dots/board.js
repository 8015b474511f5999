import { Cursor } from "../../cursor.js";
import { set, setClasses, svg } from "../../dom.js";
import { playerName, t } from "../../language.js";

const CELL = 100;
const MARGIN = 48;
const LABEL_OFFSET = 34;
const BOX_INSET = 11;
const LARGE_SIDE = 6; // boxes, from which the labels would shrink too far

export class DotsBoard {
  #edges = new Map();
  #boxes = new Map();
  #legal = [];

  constructor(layout, play) {
    const places = Object.values(layout.dots);
    const [cols, rows] = [0, 1].map((axis) => Math.max(...places.map((place) => place[axis])));
    const at = (dot) => ({ x: layout.dots[dot][0] * CELL, y: (rows - layout.dots[dot][1]) * CELL });
    for (const name of Object.keys(layout.boxes)) this.#boxes.set(name, drawBox(at(name)));
    // Each row of the picture holds edges of one direction, from left to right.
    const lines = Array.from({ length: 2 * rows + 1 }, () => []);
    for (const name of layout.edges) {
      const [from, to] = name.split("-").map(at);
      this.#edges.set(name, drawEdge(name, from, to));
      lines[(from.y + to.y) / CELL].push(this.#edges.get(name));
    }
    const size = [cols, rows].map((boxes) => boxes * CELL + 2 * MARGIN);
    this.element = svg(
      "svg",
      { class: "dots", viewBox: [-MARGIN, -MARGIN, ...size].join(" "), role: "group" },
      ...this.#boxes.values(),
      ...lines.flat(),
      svg("g", { class: "decor", "aria-hidden": true }, ...drawDots(layout, at)),
    );
    setClasses(this.element, { large: Math.max(rows, cols) >= LARGE_SIDE });
    new Cursor(this.element, {
      next(edge, direction) {
        const row = lines.findIndex((line) => line.includes(edge));
        const line = lines[row + direction.y];
        return line?.[Math.min(lines[row].indexOf(edge) + direction.x, line.length - 1)];
      },
      choose: (edge) => this.#legal.includes(edge) && play(edge),
    });
  }

  show(state, { canMove, suggested, annotations }) {
    const chains = annotations?.chains ?? [];
    this.#legal = canMove ? state.legal : [];
    set(this.element, { "aria-label": t("board"), "data-turn": state.turn ?? "" });
    for (const [name, edge] of this.#edges) {
      const owner = state.edges[name];
      const unowned = owner === 0 ? "dots.cell.taken" : "dots.cell.undrawn";
      const holder = owner ? playerName(owner) : t(unowned);
      set(edge, {
        "data-owner": owner ?? "",
        "aria-label": `${name}, ${holder}`,
        "aria-disabled": !this.#legal.includes(name),
      });
      setClasses(edge, { last: name === state.moves.at(-1), suggested: name === suggested });
    }
    for (const [name, box] of this.#boxes) {
      const owner = state.boxes[name];
      const chain = chains.find(({ boxes }) => boxes.includes(name));
      const chainMark = chain ? `${chain.kind === "loop" ? "↻" : ""}${chain.boxes.length}` : "";
      set(box, { "data-owner": owner ?? "", "aria-hidden": !owner });
      if (owner)
        set(box, { "aria-label": t("dots.cell.box", { box: name, player: playerName(owner) }) });
      setClasses(box, { chain, long: chain?.boxes.length > 2 });
      box.lastChild.textContent = owner || chainMark;
    }
  }
}

function drawBox({ x, y }) {
  const side = CELL - 2 * BOX_INSET;
  return svg(
    "g",
    { class: "box", role: "img" },
    svg("rect", { x: x + BOX_INSET, y: y - CELL + BOX_INSET, width: side, height: side, rx: 12 }),
    svg("text", { x: x + CELL / 2, y: y - CELL / 2 }),
  );
}

function drawEdge(name, from, to) {
  // The diamond that reaches to the middle of both boxes: every touch finds the nearest edge.
  const [x, y, reach] = [(from.x + to.x) / 2, (from.y + to.y) / 2, CELL / 2];
  const diamond = [x - reach, y, x, y - reach, x + reach, y, x, y + reach].join(" ");
  const ends = { x1: from.x, y1: from.y, x2: to.x, y2: to.y };
  return svg(
    "g",
    { class: "edge", role: "button", tabindex: -1, "data-cell": name },
    svg("polygon", { class: "reach", points: diamond }),
    svg("line", { class: "halo", ...ends }),
    svg("line", { class: "stroke", ...ends }),
  );
}

function* drawDots(layout, at) {
  for (const [name, [column, row]] of Object.entries(layout.dots)) {
    const { x, y } = at(name);
    yield svg("circle", { class: "dot", cx: x, cy: y, r: 9 });
    if (row === 0) yield svg("text", { class: "label", x, y: y + LABEL_OFFSET }, name[0]);
    if (column === 0) yield svg("text", { class: "label", x: x - LABEL_OFFSET, y }, name[1]);
  }
}

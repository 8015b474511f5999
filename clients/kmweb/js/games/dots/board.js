import { Cursor } from "../../cursor.js";
import { html, set, setClasses, svg } from "../../dom.js";
import { playerName, t } from "../../language.js";
import { CELL, DOT_REACH, DotsPointer, EDGE_REACH } from "./pointer.js";

const MARGIN = 48;
const LABEL_OFFSET = 34;
const BOX_INSET = 11;
const LARGE_SIDE = 6; // boxes, from which the labels would shrink too far

export class DotsBoard {
  #edges = new Map();
  #boxes = new Map();
  #dots = new Map();
  #legal = [];
  #position = null;
  #pointer;

  constructor(layout, play, refuse) {
    const places = Object.values(layout.dots);
    const [cols, rows] = [0, 1].map((axis) => Math.max(...places.map((place) => place[axis])));
    const at = (dot) => ({ x: layout.dots[dot][0] * CELL, y: (rows - layout.dots[dot][1]) * CELL });
    for (const name of Object.keys(layout.boxes)) this.#boxes.set(name, drawBox(at(name)));
    for (const name of Object.keys(layout.dots)) this.#dots.set(name, drawDot(name, at(name)));
    // Each row of the picture holds edges of one direction, from left to right.
    const lines = Array.from({ length: 2 * rows + 1 }, () => []);
    for (const name of layout.edges) {
      const [from, to] = name.split("-").map(at);
      this.#edges.set(name, drawEdge(name, from, to));
      lines[(from.y + to.y) / CELL].push(this.#edges.get(name));
    }
    const size = [cols, rows].map((boxes) => boxes * CELL + 2 * MARGIN);
    const picture = svg(
      "svg",
      { class: "dots", viewBox: [-MARGIN, -MARGIN, ...size].join(" ") },
      ...this.#boxes.values(),
      ...lines.flat(),
      svg(
        "g",
        { class: "decor", "aria-hidden": true },
        ...this.#dots.values(),
        ...drawLabels(layout, at),
      ),
    );
    setClasses(picture, { large: Math.max(rows, cols) >= LARGE_SIDE });
    this.element = html("div", { role: "group", "data-label": "board" }, picture);
    const choose = (edge) => {
      if (!this.#legal.length) refuse();
      else if (this.#legal.includes(edge)) play(edge);
    };
    const dots = Object.keys(layout.dots).map((name) => ({ name, ...at(name) }));
    this.#pointer = new DotsPointer(picture, dots, layout.edges, {
      choose,
      changed: () => this.#paintAim(),
    });
    new Cursor(this.element, {
      next(edge, direction) {
        const row = lines.findIndex((line) => line.includes(edge));
        const [line, index] = [lines[row + direction.y], lines[row].indexOf(edge)];
        return line?.[direction.x ? index + direction.x : Math.min(index, line.length - 1)];
      },
      aimedAt: () => this.#edges.get(this.#pointer.takeTap()),
      choose,
    });
  }

  show(state, { canMove, pending, lastTurn, suggested, annotations }) {
    const chains = annotations?.chains ?? [];
    this.#legal = canMove ? state.legal : [];
    if (state.position !== this.#position) this.#pointer.deselect();
    this.#position = state.position;
    this.#paintAim();
    set(this.element, { "data-turn": state.turn ?? "" });
    for (const [name, edge] of this.#edges) {
      const owner = state.edges[name];
      const unowned = owner === 0 ? "dots.cell.taken" : "dots.cell.undrawn";
      const holder = owner ? playerName(owner) : t(unowned);
      set(edge, {
        "data-owner": owner ?? "",
        "aria-label": `${name}, ${holder}`,
        "aria-disabled": !this.#legal.includes(name),
      });
      setClasses(edge, {
        last: name === state.moves.at(-1),
        recent: lastTurn.some(({ move }) => move === name),
        pending: name === pending,
        suggested: name === suggested,
      });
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

  #paintAim() {
    const { selected, aimed } = this.#pointer;
    const ends = this.#legal
      .map((edge) => edge.split("-"))
      .filter((dots) => dots.includes(selected));
    for (const [name, dot] of this.#dots) {
      setClasses(dot, {
        selected: name === selected,
        target: name !== selected && ends.flat().includes(name),
      });
    }
    for (const [name, edge] of this.#edges) setClasses(edge, { aimed: name === aimed });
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
  const [along, across] = [CELL / 2 - DOT_REACH, EDGE_REACH];
  const [dx, dy] = from.y === to.y ? [along, across] : [across, along];
  const reach = {
    x: (from.x + to.x) / 2 - dx,
    y: (from.y + to.y) / 2 - dy,
    width: 2 * dx,
    height: 2 * dy,
  };
  const ends = { x1: from.x, y1: from.y, x2: to.x, y2: to.y };
  return svg(
    "g",
    { class: "edge", role: "button", tabindex: -1, "data-cell": name },
    svg("rect", { class: "reach", ...reach }),
    svg("line", { class: "halo", ...ends }),
    svg("line", { class: "stroke", ...ends }),
  );
}

const drawDot = (name, { x, y }) =>
  svg("circle", { class: "dot", "data-dot": name, cx: x, cy: y, r: 9 });

function* drawLabels(layout, at) {
  for (const [name, [column, row]] of Object.entries(layout.dots)) {
    const { x, y } = at(name);
    if (row === 0) yield svg("text", { class: "label", x, y: y + LABEL_OFFSET }, name[0]);
    if (column === 0) yield svg("text", { class: "label", x: x - LABEL_OFFSET, y }, name[1]);
  }
}

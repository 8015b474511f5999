// The cube in three dimensions. It turns by drag, by keys, and by a button for each face.

import { Cursor, directionOf, nearestToward } from "../../cursor.js";
import { html, onPress, set, setClasses, svg } from "../../dom.js";
import { t } from "../../language.js";
import { Camera, dot } from "./camera.js";
import { turnByDrag } from "./drag.js";
import { SIDE, drawNode, facesOf, holds, pathThrough, placeOf } from "./faces.js";

const EXTENT = 5.3; // of the picture, from its middle to the far side of a corner's ring
const CORNERS = [
  [0, 0],
  [SIDE, 0],
  [SIDE, SIDE],
  [0, SIDE],
];
const IN_PLAIN_VIEW = 0.5; // as Camera.facing measures it
const EDGE_ON = 0.12; // below this, a face's nodes would only cover those of its neighbour

export class CubeView {
  #camera = new Camera(() => this.#draw());
  #points = new Map();
  #nodes = new Map();
  #faces;
  #cursor;
  #picture;
  #marked = {};

  constructor(layout, choose) {
    for (const [node, place] of Object.entries(layout.nodes)) {
      this.#points.set(
        node,
        place.map((length) => length - SIDE / 2),
      );
      this.#nodes.set(node, drawNode(node));
    }
    this.cells = [...this.#nodes.values()];
    this.#faces = facesOf(layout).map((face) => this.#buildFace(face));
    const viewBox = [-EXTENT, -EXTENT, 2 * EXTENT, 2 * EXTENT].join(" ");
    const picture = (this.#picture = svg(
      "svg",
      { viewBox },
      ...this.#faces.map((face) => face.group),
      ...this.cells,
    ));
    const buttons = html("div", { class: "segments" }, ...this.#faces.map((face) => face.button));
    this.element = html("div", { class: "cube" }, picture, buttons);
    this.#cursor = new Cursor(this.element, {
      next: (cell, direction) => this.#next(cell, direction),
      saveView: () => {
        const { centre } = this.#mostFacing();
        return () => this.#camera.lookAt(centre);
      },
      aimedAt: (event) => event.target.closest(".node") && this.#nearestTo(event),
      choose,
    });
    this.element.addEventListener("focusin", ({ target }) => {
      if (target.matches(".node.away")) this.reveal([target.dataset.cell]);
    });
    this.element.addEventListener("keydown", (event) => this.#turnByKey(event));
    turnByDrag(picture, this.#camera);
    this.#draw();
  }

  /** Turns to a face that holds all these nodes, unless one is in plain view. Says if it turned. */
  reveal(nodes) {
    const face = this.#mostFacing(
      this.#faces.filter((each) => nodes.every((node) => holds(each, node))),
    );
    if (this.#isInPlainView(face) || this.#picture.matches(".dragged")) return false;
    this.#turnTo(face);
    return true;
  }

  /** Takes the nodes of each kind that a face's button is to tell of, when they are out of sight. */
  mark(nodesByKind) {
    this.#marked = nodesByKind;
    this.#markButtons();
  }

  #nearestTo({ clientX, clientY }) {
    const distance = ({ x, y }) => Math.hypot(x - clientX, y - clientY);
    const places = this.cells.filter((cell) => !cell.matches(".away")).map(placeOf);
    return places.sort((one, other) => distance(one) - distance(other))[0].cell;
  }

  #buildFace(face) {
    const corners = CORNERS.map(([x, y]) => face.spots.find((s) => s.x === x && s.y === y).node);
    const [topLeft, topRight, bottomRight] = corners.map((node) => this.#points.get(node));
    // No tab stop: the keyboard has each face's letter.
    const button = html("button", { tabindex: -1 }, face.name, html("span", { class: "marks" }));
    const built = {
      ...face,
      corners,
      button,
      centre: topLeft.map((length, axis) => (length + bottomRight[axis]) / 2),
      right: topRight.map((length, axis) => length - topLeft[axis]),
      down: bottomRight.map((length, axis) => length - topRight[axis]),
      group: svg(
        "g",
        { class: "face", "aria-hidden": true },
        svg("path", { class: "panel" }),
        svg("path", { class: "lines" }),
        svg("text", { class: "name" }, face.name),
      ),
    };
    onPress(button, () => this.#turnTo(built));
    return built;
  }

  #facesWith(node) {
    return this.#faces.filter((face) => holds(face, node));
  }

  #isInPlainView(face) {
    return this.#camera.facing(face.centre, { onArrival: true }) >= IN_PLAIN_VIEW;
  }

  #mostFacing(faces = this.#faces) {
    const facing = (face) => this.#camera.facing(face.centre, { onArrival: true });
    return faces.reduce((best, face) => (facing(face) > facing(best) ? face : best));
  }

  #beyond(face, { x, y }) {
    const outward = face.right.map((length, axis) => x * length + y * face.down[axis]);
    return this.#faces.find((other) => dot(other.centre, outward) > 0);
  }

  /** Turns the cube, and takes the keyboard's place along if it would be left out of sight. */
  #turnTo(face) {
    this.#camera.lookAt(face.centre);
    this.#cursor.forgetTrail();
    const { current } = this.#cursor;
    if (this.#facesWith(current.dataset.cell).includes(face)) return;
    const cell = this.#nodes.get(nearestToward({ x: 3, y: 3 }, { x: 0, y: -1 }, face.spots).node);
    this.#cursor.moveTo(cell);
    if (document.activeElement === current) cell.focus({ preventScroll: true });
  }

  /** An arrow moves within the face, and at its edge turns to the next face. */
  #next(cell, direction) {
    const face = this.#mostFacing(this.#facesWith(cell.dataset.cell));
    const from = face.spots.find((spot) => spot.node === cell.dataset.cell);
    const to = nearestToward(from, direction, face.spots);
    this.#turnTo(to ? face : this.#beyond(face, direction));
    return to ? this.#nodes.get(to.node) : cell;
  }

  #turnByKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const direction = event.shiftKey && directionOf(event);
    const face = direction
      ? this.#beyond(this.#mostFacing(), direction)
      : this.#faces.find(({ name }) => name === event.key.toUpperCase());
    if (!face) return;
    event.preventDefault();
    this.#turnTo(face);
  }

  #draw() {
    const at = (node) => this.#camera.project(this.#points.get(node));
    const front = this.#mostFacing();
    const facings = new Map();
    for (const face of this.#faces) {
      const facing = this.#camera.facing(face.centre);
      const [panel, lines, name] = face.group.children;
      const { x, y } = this.#camera.project(face.centre);
      set(face.button, { "aria-pressed": face === front });
      setClasses(face.group, { away: facing <= 0 });
      face.group.style.setProperty("--facing", facing);
      set(panel, { d: `${pathThrough([face.corners.map(at)])}Z` });
      set(lines, { d: pathThrough(face.lines.map((ends) => ends.map(({ node }) => at(node)))) });
      set(name, { x, y });
      setClasses(name, { away: facing < EDGE_ON });
      for (const { node } of face.spots)
        facings.set(node, Math.max(facing, facings.get(node) ?? -1));
    }
    for (const [node, cell] of this.#nodes) {
      const { x, y, scale } = at(node);
      // Nodes crowd together on a face that is seen from the side, so they shrink there.
      const size = scale * Math.min(1, 0.35 + Math.max(0, facings.get(node)));
      set(cell, { transform: `translate(${x} ${y}) scale(${size})` });
      setClasses(cell, { away: facings.get(node) < EDGE_ON, front: holds(front, node) });
    }
    this.#markButtons();
  }

  #markButtons() {
    const isOutOfSight = (node) => !this.#facesWith(node).some((face) => this.#isInPlainView(face));
    for (const { name, button } of this.#faces) {
      // A node's name starts with that of one of its faces.
      const kinds = Object.keys(this.#marked).filter((kind) =>
        this.#marked[kind].some((node) => node[0] === name && isOutOfSight(node)),
      );
      const words = [t(`morris.face.${name}`), ...kinds.map((kind) => t(`morris.mark.${kind}`))];
      set(button, { "aria-label": words.join(", ") });
      if (button.dataset.marks === kinds.join(" ")) continue;
      button.dataset.marks = kinds.join(" ");
      button.lastChild.replaceChildren(...kinds.map((kind) => html("i", { "data-mark": kind })));
    }
  }
}

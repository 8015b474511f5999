// The cube in three dimensions. It turns by drag, by keys, and by a button for each face.

import { Cursor, directionOf, nearestToward } from "../../cursor.js";
import { html, onPress, set, setClasses, svg } from "../../dom.js";
import { Camera, dot } from "./camera.js";
import { turnByDrag } from "./drag.js";
import { SIDE, drawNode, facesOf, pathThrough, placeOf } from "./faces.js";

const EXTENT = 5.4; // of the picture, from its middle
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
    const picture = svg(
      "svg",
      { viewBox },
      ...this.#faces.map((face) => face.group),
      ...this.cells,
    );
    const buttons = html("div", { class: "segments" }, ...this.#faces.map((face) => face.button));
    this.element = html("div", { class: "cube" }, picture, buttons);
    this.#cursor = new Cursor(picture, {
      next: (cell, direction) => this.#next(cell, direction),
      aimedAt: (event) => this.#nearestTo(event),
      choose,
    });
    picture.addEventListener("focusin", ({ target }) => {
      if (target.matches(".node.away")) this.reveal(target.dataset.cell);
    });
    this.element.addEventListener("keydown", (event) => this.#turnByKey(event));
    turnByDrag(picture, this.#camera);
    this.#draw();
  }

  reveal(node) {
    const face = this.#mostFacing(this.#facesWith(node));
    if (this.#camera.facing(face.centre, { onArrival: true }) < IN_PLAIN_VIEW) this.#turnTo(face);
    this.element.scrollIntoView({ block: "nearest" });
  }

  #nearestTo({ clientX, clientY }) {
    const distance = ({ x, y }) => Math.hypot(x - clientX, y - clientY);
    const places = this.cells.filter((cell) => !cell.matches(".away")).map(placeOf);
    return places.sort((one, other) => distance(one) - distance(other))[0].cell;
  }

  #buildFace(face) {
    const corners = CORNERS.map(([x, y]) => face.spots.find((s) => s.x === x && s.y === y).node);
    const [topLeft, topRight, bottomRight] = corners.map((node) => this.#points.get(node));
    const button = html("button", { "data-label": `morris.face.${face.name}` }, face.name);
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
    return this.#faces.filter((face) => face.spots.some((spot) => spot.node === node));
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
    return this.#nodes.get(to?.node);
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
      setClasses(cell, { away: facings.get(node) < EDGE_ON });
    }
  }
}

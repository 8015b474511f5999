// What the flat and the turning views of a Morris board share.

import { svg } from "../../dom.js";

export const SIDE = 6; // a face's nodes lie 0 to 6 across and down

/** Each face with its `name`, its `spots` (node, x and y as seen from outside) and its `lines`. */
export function facesOf(layout) {
  const named = [...Object.keys(layout.nodes), ...Object.keys(layout.aliases)];
  const names = Object.keys(layout.faces);
  return (names.length ? names : [""]).map((name) => {
    const spots = named
      .filter((alias) => alias.slice(0, -2) === name)
      .map((alias) => ({
        node: layout.aliases[alias] ?? alias,
        x: alias.at(-2).charCodeAt(0) - "a".charCodeAt(0),
        y: SIDE + 1 - Number(alias.at(-1)),
      }));
    const spotOf = (node) => spots.find((spot) => spot.node === node);
    const lines = layout.lines
      .map((line) => line.map(spotOf))
      .filter((ends) => ends.every(Boolean));
    return { name, spots, lines };
  });
}

/** One node, drawn about the origin at the scale of the face's grid. */
export function drawNode(node) {
  return svg(
    "g",
    { class: "node", role: "button", tabindex: -1, "data-cell": node },
    svg("circle", { class: "reach", r: 0.5 }),
    svg("circle", { class: "socket", r: 0.12 }),
    svg("circle", { class: "piece", r: 0.34 }),
    svg("circle", { class: "shine", r: 0.1, cx: -0.11, cy: -0.12 }),
    svg("circle", { class: "emblem", r: 0.17 }),
    svg("circle", { class: "halo", r: 0.45 }),
    svg("text", { class: "tag", y: 0.56, "aria-hidden": true }, node),
  );
}

export const pathThrough = (segments) =>
  segments.map((points) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`).join("");

export const holds = (face, node) => face.spots.some((spot) => spot.node === node);

/** Where a drawn node's middle is in the window. */
export function placeOf(cell) {
  const { x, y, width, height } = cell.querySelector(".reach").getBoundingClientRect();
  return { cell, x: x + width / 2, y: y + height / 2 };
}

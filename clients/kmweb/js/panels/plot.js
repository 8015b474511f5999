// The score through a reviewed game: gold's advantage above the line, coral's below.

import { svg } from "../dom.js";
import { VIEWS } from "../games/index.js";

const [WIDTH, HEIGHT, MARGIN] = [320, 110, 10];

export function drawPlot(game, { steps, summary }, current) {
  const { least, most } = VIEWS.get(game).scoreRange;
  const forGold = (player, score) => Math.max(-most, Math.min(most, player === 1 ? score : -score));
  const [first] = steps;
  const scores = [
    forGold(first.player, first.score + first.loss),
    ...steps.map(({ player, score }) => forGold(player, score)),
  ];
  const range = Math.max(least, ...scores.map(Math.abs));
  const level = HEIGHT / 2;
  const x = (step) => MARGIN + (step * (WIDTH - 2 * MARGIN)) / steps.length;
  const y = (score) => level - (score * (level - MARGIN)) / range;
  // A corner where the lead changes hands keeps each colour on its own side of the curve.
  const corners = scores.flatMap((score, step) => {
    const last = scores[step - 1];
    const crossing = last * score < 0 ? [[step - score / (score - last), 0]] : [];
    return [...crossing, [step, score]];
  });
  const points = (clip) => corners.map(([step, score]) => `${x(step)},${y(clip(score))}`).join(" ");
  const area = (owner, clip) =>
    svg("polygon", {
      "data-owner": owner,
      points: `${x(0)},${level} ${points(clip)} ${x(steps.length)},${level}`,
    });
  const deciding = summary.deciding_step;
  return [
    area(1, (score) => Math.max(score, 0)),
    area(2, (score) => Math.min(score, 0)),
    svg("line", { class: "level", x1: x(0), x2: x(steps.length), y1: level, y2: level }),
    svg("polyline", { points: points((score) => score) }),
    svg("line", { class: "current", x1: x(current), x2: x(current), y1: 0, y2: HEIGHT }),
    // A line's round end stays round, however the plot is stretched.
    deciding
      ? svg("path", { class: "deciding", d: `M${x(deciding)} ${y(scores[deciding])}l0.1 0.1` })
      : "",
  ];
}

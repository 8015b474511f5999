// Dots and boxes. Its fields are described in ../defaults.js.

import { html } from "../../dom.js";
import { t } from "../../language.js";
import { DotsBoard } from "./board.js";
import strings from "./strings.js";

const SIZES = [1, 2, 3, 4, 5];

function sizeField(name, value) {
  const select = html("select", { name }, ...SIZES.map((size) => html("option", {}, size)));
  select.value = value;
  return html("label", {}, html("span", {}, t(`dots.options.${name}`)), select);
}

export default {
  Board: DotsBoard,
  strings,
  stylesheet: new URL("style.css", import.meta.url),
  preferences: { chains: [false, true] },
  options: { rows: 4, cols: 4 },
  optionFields: ({ rows, cols }) => [
    html("legend", {}, t("dots.options.size")),
    sizeField("rows", rows),
    sizeField("cols", cols),
  ],
  readOptions: ({ rows, cols }) => ({ rows: +rows, cols: +cols }),
  annotationsPreference: "chains",
  stepMs: 400,
  scoreRange: { least: 4, most: 25 },
  cardFacts: (state, player) => ({ boxes: state.scores[player - 1] }),
  prompt: () => t("dots.prompt.draw"),
  resultValues: ({ scores }) => ({ score: scores.join("–") }),
};

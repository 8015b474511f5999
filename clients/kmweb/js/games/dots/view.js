// Dots and boxes. Its fields are described in ../defaults.js.

import { html } from "../../dom.js";
import { playerName, t } from "../../language.js";
import { DotsBoard } from "./board.js";
import strings from "./strings.js";

const OPENINGS = ["empty", "swedish", "icelandic"];

function field(name, value, choices) {
  const select = html("select", { name }, ...choices);
  select.value = value;
  return html("label", {}, html("span", {}, t(`dots.options.${name}`)), select);
}

function sizeField(name, value, { minimum, maximum }) {
  const sizes = Array.from({ length: maximum - minimum + 1 }, (_, index) => minimum + index);
  const choices = sizes.map((size) => html("option", {}, size));
  return field(name, value, choices);
}

function openingField(value) {
  const choices = OPENINGS.map((name) => html("option", { value: name }, t(`dots.opening.${name}`)));
  return field("opening", value, choices);
}

function describeControl({ control }) {
  if (!control || (control.proven && !control.player)) return [];
  const { player, proven, long_chains: count, want } = control;
  const holder = player ? (proven ? "has" : "likely") : "open";
  const wanting = (parity) => playerName(want.indexOf(parity) + 1);
  return [
    t(`dots.control.${holder}`, { player: player && playerName(player) }),
    t("dots.control.chains", { count, even: wanting("even"), odd: wanting("odd") }),
  ];
}

export default {
  Board: DotsBoard,
  strings,
  stylesheet: new URL("style.css", import.meta.url),
  preferences: { chains: [false, true] },
  options: { rows: 4, cols: 4, opening: "empty" },
  optionFields: ({ rows, cols, opening }, schemas) => [
    html("legend", {}, t("dots.options.size")),
    sizeField("rows", rows, schemas.rows),
    sizeField("cols", cols, schemas.cols),
    ...(schemas.opening ? [openingField(opening)] : []),
  ],
  readOptions: ({ rows, cols, opening }) => ({ rows: +rows, cols: +cols, opening }),
  annotationsPreference: "chains",
  describePosition: describeControl,
  stepMs: 400,
  scoreRange: { least: 4, most: 49 },
  cardFacts: (state, player) => ({ boxes: state.scores[player - 1] }),
  prompt: () => t("dots.prompt.draw"),
  resultValues: ({ scores }) => ({ score: scores.join("–") }),
};

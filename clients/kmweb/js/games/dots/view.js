// Dots and boxes. Its fields are described in ../defaults.js.

import { fieldGroup, selectField } from "../../dialogs/question.js";
import { playerName, t } from "../../language.js";
import { DotsBoard } from "./board.js";
import strings from "./strings.js";

const OPENINGS = ["empty", "swedish", "icelandic"];

const size = (rows, cols = rows) => ({ rows, cols, opening: "empty" });

function sizeField(name, value, { minimum, maximum }) {
  const sizes = Array.from({ length: maximum - minimum + 1 }, (_, index) => minimum + index);
  return selectField(
    t(`dots.options.${name}`),
    name,
    sizes.map((each) => [each, each]),
    value,
  );
}

function openingField(value) {
  const choices = OPENINGS.map((name) => [name, t(`dots.opening.${name}`)]);
  return selectField(t("dots.options.opening"), "opening", choices, value);
}

function describeTurn(player, steps) {
  const count = steps.flatMap(({ events }) => events).flatMap(({ at }) => at).length;
  const { move, events } = steps.at(-1);
  const form = count ? (events.length ? "taking" : "took") : "drew";
  return t(`dots.turn.${form}`, { player, move, count });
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
  preferences: { chains: [false, true], dotsTip: [false, true] },
  switches: { chains: (state, allowsHints) => allowsHints },
  tip: (state, isWatching) => !isWatching && "dotsTip",
  options: size(4),
  presets: [size(4), size(3), size(5), size(7)],
  describeOptions: ({ rows, cols, opening = "empty" }) =>
    [
      t("dots.options.board", { rows, cols }),
      ...(opening === "empty" ? [] : [t(`dots.opening.${opening}`)]),
    ].join(", "),
  describeTurn,
  optionFields: ({ rows, cols, opening }, schemas) => [
    fieldGroup(
      t("dots.options.size"),
      sizeField("rows", rows, schemas.rows),
      sizeField("cols", cols, schemas.cols),
    ),
    ...(schemas.opening ? [openingField(opening)] : []),
  ],
  readOptions: ({ rows, cols, opening }) => ({ rows: +rows, cols: +cols, opening }),
  annotationsPreference: "chains",
  describePosition: describeControl,
  stepMs: 400,
  scoreRange: { least: 4, most: 49 },
  cardFacts: (state, player) => ({ boxes: state.scores[player - 1] }),
  mainFacts: () => ["boxes"],
  prompt: () => t("dots.prompt.draw"),
  resultValues: ({ scores }) => ({ score: scores.join("–") }),
};

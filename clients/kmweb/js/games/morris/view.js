// Morris, on the cube and on the classic board. Its fields are described in ../defaults.js.

import { choiceField, fieldGroup } from "../../dialogs/question.js";
import { listText, playerName, t } from "../../language.js";
import { MorrisBoard } from "./board.js";
import { FORMATIONS, isCapture, nodesOf } from "./notation.js";
import strings from "./strings.js";

const BOARDS = ["cube", "classic"];

const isCube = ({ options }) => options.board === "cube";
const has = (steps, type) =>
  steps.some(({ events }) => events.some((event) => event.type === type));

function describeTurn(player, steps) {
  const taken = steps.filter(({ move }) => isCapture(move)).flatMap(({ move }) => nodesOf(move));
  // A game from a position may begin with the captures.
  if (isCapture(steps[0].move))
    return t("morris.turn.only_took", { player, nodes: listText(taken) });
  const [to, from] = nodesOf(steps[0].move).reverse();
  const deed = FORMATIONS.find((type) => has(steps, type)) ?? (from ? "move" : "place");
  const at = from ? t("morris.turn.from", { to, from }) : to;
  const turn = t(`morris.turn.${deed}`, { player, at, from, to });
  return taken.length ? t("morris.turn.took", { turn, nodes: listText(taken) }) : `${turn}.`;
}

function celebration({ result, turn, captures_owed: count }, lastTurn, isOurs) {
  if (result?.reason === "ko")
    return t("morris.celebrate.ko", { player: playerName(result.winner) });
  if (result || !count || !has(lastTurn, "square")) return null;
  return t(`morris.celebrate.${isOurs(turn) ? "square" : "their_square"}`, {
    player: playerName(turn),
    count,
  });
}

export default {
  Board: MorrisBoard,
  strings,
  stylesheet: new URL("style.css", import.meta.url),
  preferences: { cubeView: ["cube", "net"], nodeNames: [false, true], cubeTip: [false, true] },
  switches: { cubeView: isCube, nodeNames: isCube },
  tip: (state) => isCube(state) && "cubeTip",
  options: { board: "cube" },
  optionFields: ({ board }) => [
    fieldGroup(
      t("morris.options.board"),
      ...BOARDS.map((name) =>
        choiceField("radio", "board", name, name === board, t(`morris.options.${name}`)),
      ),
    ),
  ],
  readOptions: ({ board }) => ({ board }),
  presets: BOARDS.map((board) => ({ board })),
  describeOptions: ({ board }) => t(`morris.board.${board}`),
  describeTurn,
  defaultReason: "improves_position",
  stepMs: 750,
  scoreRange: { least: 300, most: 1500 }, // a mate score would flatten everything before it
  cardFacts: (state, player) => ({
    to_place: state.in_hand[player - 1],
    in_play: state.on_board[player - 1],
    fly: t(state.phase[player - 1] === "fly" ? "morris.yes" : "morris.no"),
    captures: state.turn === player ? state.captures_owed : 0,
  }),
  mainFacts: (state, player) => ["in_play", state.in_hand[player - 1] ? "to_place" : "fly"],
  prompt: ({ captures_owed: owed, phase, turn }) =>
    t(`morris.prompt.${owed ? "capture" : phase[turn - 1]}`),
  celebration,
};

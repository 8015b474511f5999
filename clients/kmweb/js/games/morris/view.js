// Morris, on the cube and on the classic board. Its fields are described in ../defaults.js.

import { html } from "../../dom.js";
import { playerName, t } from "../../language.js";
import { MorrisBoard } from "./board.js";
import strings from "./strings.js";

const squareBy = new WeakMap(); // by session, the player who is taking a square's captures

function boardField(value, checked) {
  const radio = Object.assign(html("input", { type: "radio", name: "board", value }), { checked });
  return html("label", {}, radio, html("span", {}, t(`morris.options.${value}`)));
}

function celebration(session) {
  const { events, pieces, captures_owed: owed, result, turn } = session.state;
  if (result?.reason === "ko")
    return t("morris.celebrate.ko", { player: playerName(result.winner) });
  // A square's message stays for as long as its captures are being made.
  const square = events.find(({ type }) => type === "square");
  if (square) squareBy.set(session, pieces[square.at[0]]);
  else if (!owed || turn !== squareBy.get(session)) squareBy.delete(session);
  const player = squareBy.get(session);
  if (!player) return null;
  const ours = session.mode === "shared" || session.roleOf(player) === "you";
  return t(`morris.celebrate.${ours ? "square" : "their_square"}`, { player: playerName(player) });
}

export default {
  Board: MorrisBoard,
  strings,
  stylesheet: new URL("style.css", import.meta.url),
  preferences: { cubeView: ["cube", "net"] },
  options: { board: "cube" },
  optionFields: ({ board }) => [
    html("legend", {}, t("morris.options.board")),
    ...["cube", "classic"].map((value) => boardField(value, value === board)),
  ],
  readOptions: ({ board }) => ({ board }),
  stepMs: 750,
  scoreRange: { least: 300, most: 1500 }, // a mate score would flatten everything before it
  cardFacts: (state, player) => ({
    to_place: state.in_hand[player - 1],
    in_play: state.on_board[player - 1],
    fly: t(state.phase[player - 1] === "fly" ? "morris.yes" : "morris.no"),
    captures: state.turn === player ? state.captures_owed : 0,
  }),
  prompt: ({ captures_owed: owed, phase, turn }) =>
    t(`morris.prompt.${owed ? "capture" : phase[turn - 1]}`),
  celebration,
};

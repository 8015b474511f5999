import { html } from "../dom.js";
import { VIEWS } from "../games/index.js";
import { playerName, t } from "../language.js";
import { hasSavedSteps } from "../sessions/saves.js";
import { clockChoices, clockOf, keepName, nameField } from "./match_fields.js";
import { askFor, choiceField, remark, selectField } from "./question.js";

const sides = () => [1, 2].map((player) => [player, playerName(player)]);

function optionFields({ game, state }, schemas) {
  const view = VIEWS.get(game);
  return view.optionFields({ ...view.options, ...state?.options }, schemas);
}

/** Gives the `options` and the `human`'s side, or null. */
export async function askNewGame(session, schemas) {
  const { game, mode, state, human } = session;
  const inProgress = state ? state.moves.length && !state.result : hasSavedSteps(game, mode);
  const chosen = await askFor("new_game", "start", [
    ...optionFields(session, schemas),
    mode === "computer" ? selectField(t("side"), "side", sides(), human) : "",
    inProgress ? remark("options.leaves_game") : "",
  ]);
  return (
    chosen && { options: VIEWS.get(game).readOptions(chosen), human: Number(chosen.side ?? 1) }
  );
}

/** Gives the fields of room.create, or null. */
export async function askNewRoom(session, schemas) {
  const { game, room, isInProgress } = session;
  const clock = selectField(t("clock"), "clock", [["", t("clock.none")], ...clockChoices()], "");
  const listing = choiceField(
    "checkbox",
    "public",
    "on",
    false,
    t("room.public"),
    html("small", {}, t("room.public_needs")),
  );
  const allowListing = () => (listing.control.disabled = !clock.control.value);
  clock.addEventListener("change", allowListing);
  allowListing();
  const chosen = await askFor("room.create", "start", [
    room?.you ? remark(room.clock && isInProgress ? "room.leave_ask" : "options.leaves_room") : "",
    ...optionFields(session, schemas),
    selectField(t("side"), "side", [...sides(), ["random", t("side.random")]], 1),
    nameField(),
    clock,
    listing,
  ]);
  if (!chosen) return null;
  keepName(chosen.name);
  return {
    options: VIEWS.get(game).readOptions(chosen),
    seat: Number(chosen.side) || chosen.side,
    clock: chosen.clock ? clockOf(chosen.clock) : null,
    public: Boolean(chosen.public),
  };
}

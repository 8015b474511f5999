import { html } from "../dom.js";
import { playerName, t } from "../language.js";
import { needsApiKey } from "../server.js";
import { hasSavedSteps } from "../sessions/saves.js";
import { askFor, choiceField, field, remark } from "./question.js";

/** Gives the number of one of a file's games, or null. */
export async function askGameNumber(count) {
  const input = html("input", {
    type: "number",
    name: "number",
    value: 1,
    min: 1,
    max: count,
    required: "",
  });
  const chosen = await askFor("import.several", "ok", [
    field(t("import.number", { count }), input),
  ]);
  return chosen && Number(chosen.number);
}

/** Gives the `mode` in which to open a game and the `human`'s side, or null. */
export async function askImportMode(game, losesEnding) {
  const choice = (mode, human, label) => {
    const warning = hasSavedSteps(game, mode) ? html("small", {}, t("import.replaces")) : "";
    return choiceField("radio", "mode", `${mode} ${human}`, mode === "shared", label, warning);
  };
  const chosen = await askFor("import.ask", "import", [
    losesEnding ? remark("import.ended") : "",
    choice("shared", 1, t("mode.shared")),
    ...(needsApiKey ? [] : [1, 2]).map((human) =>
      choice("computer", human, t("import.as", { player: playerName(human) })),
    ),
  ]);
  if (!chosen) return null;
  const [mode, human] = chosen.mode.split(" ");
  return { mode, human: Number(human) };
}

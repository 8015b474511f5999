// Questions to the player. Each gives null or false if it is cancelled.

import { byId, setText, showText } from "../dom.js";
import { hasSavedSteps } from "../games/local.js";
import { t } from "../language.js";

const DEFAULTS = { rows: 4, cols: 4, board: "cube" };

async function ask(id, values = {}) {
  const dialog = byId(id);
  const form = dialog.querySelector("form");
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue === "ok" ? Object.fromEntries(new FormData(form)) : null;
}

export async function askOptions({ game, mode, state }) {
  for (const fields of byId("options-dialog").querySelectorAll("fieldset")) {
    fields.hidden = fields.dataset.for !== game;
  }
  setText(byId("options-title"), t(mode === "online" ? "room.create" : "new_game"));
  const inProgress = state ? state.moves.length && !state.result : hasSavedSteps(game, mode);
  showText(
    byId("options-warning"),
    inProgress ? t(`options.leaves_${mode === "online" ? "room" : "game"}`) : "",
  );
  const { rows, cols, board } = { ...DEFAULTS, ...state?.options };
  const chosen = await ask("options-dialog", { rows, cols, board });
  if (!chosen) return null;
  return game === "dots" ? { rows: +chosen.rows, cols: +chosen.cols } : { board: chosen.board };
}

export async function askLevel(level) {
  return (await ask("level-dialog", { level }))?.level ?? null;
}

export async function confirmed(question, answer) {
  setText(byId("confirm-text"), t(question));
  setText(byId("confirm-yes"), t(answer));
  return Boolean(await ask("confirm-dialog"));
}

export const showRules = () => ask("rules-dialog");

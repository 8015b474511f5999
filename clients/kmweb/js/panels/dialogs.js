// Questions to the player. Each gives null or false if it is cancelled.

import { byId, html, setText, showText } from "../dom.js";
import { VIEWS } from "../games/index.js";
import { keysUnder, t } from "../language.js";
import { hasSavedSteps } from "../sessions/local.js";

async function ask(id, values = {}) {
  const dialog = byId(id);
  const form = dialog.querySelector("form");
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue === "ok" ? Object.fromEntries(new FormData(form)) : null;
}

export async function askOptions({ game, mode, state }, schemas) {
  const view = VIEWS.get(game);
  const options = { ...view.options, ...state?.options };
  byId("options-fields").replaceChildren(...view.optionFields(options, schemas));
  setText(byId("options-title"), t(mode === "online" ? "room.create" : "new_game"));
  const inProgress = state ? state.moves.length && !state.result : hasSavedSteps(game, mode);
  showText(
    byId("options-warning"),
    inProgress ? t(`options.leaves_${mode === "online" ? "room" : "game"}`) : "",
  );
  const chosen = await ask("options-dialog");
  return chosen && view.readOptions(chosen);
}

export async function askLevel(level) {
  return (await ask("level-dialog", { level }))?.level ?? null;
}

export async function confirmed(question, answer) {
  setText(byId("confirm-text"), t(question));
  setText(byId("confirm-yes"), t(answer));
  return Boolean(await ask("confirm-dialog"));
}

/** Puts each game's rules into their dialog, to be translated with the rest of the page. */
export function addRules() {
  const sections = [...VIEWS.keys()].flatMap((game) => [
    html("h3", { "data-text": `${game}.title` }),
    ...keysUnder(`${game}.rules.`).map((key) => html("p", { "data-text": key })),
  ]);
  byId("rules-title").after(...sections);
}

export const showRules = () => ask("rules-dialog");

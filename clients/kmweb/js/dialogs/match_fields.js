// A player's name and a game's clock, as the lobby and the dialogs ask for them.

import { html } from "../dom.js";
import { t } from "../language.js";
import { NAME_PATTERN, definePreferences, prefer, preferences } from "../preferences.js";
import { clockText } from "../words.js";
import { field } from "./question.js";

// Minutes, and seconds a turn. They are few, since strangers are paired only on equal clocks.
const CLOCKS = ["1+1", "3+2", "5+3", "10+5", "30+15"];

definePreferences({ clock: ["5+3", ...CLOCKS] }); // as in `km match`, so that they meet

export function clockOf(name) {
  const [minutes, seconds] = name.split("+").map(Number);
  return { initial_s: 60 * minutes, increment_s: seconds };
}

export const clockChoices = () => CLOCKS.map((name) => [name, clockText(clockOf(name))]);

export const asNameInput = (input) =>
  Object.assign(input, { pattern: NAME_PATTERN, title: t("name.rule"), value: preferences.name });

export function nameField({ required = false } = {}) {
  const input = html("input", { type: "text", name: "name", autocomplete: "nickname" });
  return field(t("name"), Object.assign(asNameInput(input), { required }));
}

export const keepName = (name) => prefer({ name: name.trim() });

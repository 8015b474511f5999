// What the player last chose.

import { LANGUAGES } from "./language.js";
import { load, save } from "./storage.js";

const stored = load("preferences", () => true) ?? {};

export const preferences = {};

/** Takes the choices of each preference. The first is the default. */
export function definePreferences(choicesByName) {
  for (const [name, choices] of Object.entries(choicesByName)) {
    preferences[name] = choices.includes(stored[name]) ? stored[name] : choices[0];
  }
}

definePreferences({ mode: ["computer", "shared", "online"], language: [null, ...LANGUAGES] });

export function prefer(changes) {
  save("preferences", Object.assign(preferences, changes));
}

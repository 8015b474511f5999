// What the player last chose.

import { LANGUAGES } from "./language.js";
import { load, save } from "./storage.js";

const loadStored = () => load("preferences", () => true) ?? {};
const stored = loadStored();

/** As the server has it: no control characters, line ends or direction overrides. */
export const NAME_PATTERN = String.raw`[^\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]{0,30}`;

export const preferences = { name: typeof stored.name === "string" ? stored.name : "" };

/** Takes the choices of each preference. The first is the default. */
export function definePreferences(choicesByName) {
  for (const [name, choices] of Object.entries(choicesByName)) {
    preferences[name] = choices.includes(stored[name]) ? stored[name] : choices[0];
  }
}

definePreferences({ mode: ["computer", "shared", "online"], language: [null, ...LANGUAGES] });

/** Stores only what changed, since another tab may have changed the rest. */
export function prefer(changes) {
  Object.assign(preferences, changes);
  save("preferences", { ...loadStored(), ...changes });
}

// What the player last chose.

import { LANGUAGES } from "./language.js";
import { load, save } from "./storage.js";

// The first of each is the default.
const CHOICES = {
  game: ["dots", "morris"],
  mode: ["computer", "shared", "online"],
  language: [null, ...LANGUAGES],
  cubeView: ["cube", "net"],
  chains: [false, true],
};

const stored = load("preferences", () => true) ?? {};

export const preferences = Object.fromEntries(
  Object.entries(CHOICES).map(([name, choices]) => [
    name,
    choices.includes(stored[name]) ? stored[name] : choices[0],
  ]),
);

export function prefer(changes) {
  save("preferences", Object.assign(preferences, changes));
}

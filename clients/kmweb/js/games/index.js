// One view for each game. Nothing else on the page tells the games apart.

import { html } from "../dom.js";
import { addStrings } from "../language.js";
import { definePreferences } from "../preferences.js";
import defaults from "./defaults.js";
import dots from "./dots/view.js";
import morris from "./morris/view.js";

/** By the server's name for the game. The first is the default. */
export const VIEWS = new Map(
  Object.entries({ dots, morris }).map(([name, view]) => [name, { ...defaults, ...view }]),
);

definePreferences({ game: [...VIEWS.keys()] });
for (const { strings, stylesheet, preferences } of VIEWS.values()) {
  addStrings(strings);
  definePreferences(preferences);
  if (stylesheet) document.head.append(html("link", { rel: "stylesheet", href: stylesheet }));
}

import { byId, html } from "../dom.js";
import { VIEWS } from "../games/index.js";
import { keysUnder, t } from "../language.js";

const section = (title, keys) => [
  html("h3", {}, t(title)),
  ...keys.map((key) => html("p", {}, t(key))),
];

/** Opens with the rules of the game that is being played. */
export function showRules(played) {
  const games = [...new Set([played, ...VIEWS.keys()])];
  byId("rules-text").replaceChildren(
    html("h2", {}, t("rules.title")),
    ...games.flatMap((game) => section(`${game}.title`, keysUnder(`${game}.rules.`))),
    ...section("rules.keys_title", ["rules.keys"]),
    ...section("rules.saves_title", ["rules.saves"]),
  );
  byId("rules-dialog").showModal();
  byId("rules-text").scrollTop = 0;
}

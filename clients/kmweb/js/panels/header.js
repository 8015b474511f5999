// The choice of game, mode and language, and the rules.

import { showRules } from "../dialogs/rules.js";
import { byId, html, onPress, set } from "../dom.js";
import { VIEWS } from "../games/index.js";
import { browserLanguage, t, useLanguage } from "../language.js";
import { prefer, preferences } from "../preferences.js";

export class Header {
  #app;
  #tabs;

  constructor(app) {
    this.#app = app;
    for (const game of VIEWS.keys()) {
      byId("games").append(html("button", { "data-game": game, "data-text": `${game}.title` }));
    }
    this.#tabs = document.querySelectorAll("button[data-game], button[data-mode]");
    for (const tab of this.#tabs) {
      onPress(tab, () => tab.ariaPressed !== "true" && app.leave(() => this.#open(tab.dataset)));
    }
    onPress(byId("show-rules"), () => showRules(app.session.game));

    const languages = byId("language");
    useLanguage((languages.value = preferences.language ?? browserLanguage()));
    languages.addEventListener("change", () => {
      prefer({ language: languages.value });
      useLanguage(languages.value);
      app.changed();
    });
  }

  render() {
    const { game, mode } = this.#app.session;
    for (const tab of this.#tabs) {
      set(tab, { "aria-pressed": tab.dataset.game === game || tab.dataset.mode === mode });
    }
    document.title = `${t(`${game}.title`)} · kmcore`;
  }

  #open({ game, mode }) {
    const { session } = this.#app;
    if (game && session.link === "lobby") this.#app.openLobby(game);
    else this.#app.open(game ?? session.game, mode ?? session.mode);
  }
}

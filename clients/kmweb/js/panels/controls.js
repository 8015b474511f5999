// The buttons that choose a game and act on it.

import { byId, html, onPress, set, setText, showButton } from "../dom.js";
import { VIEWS } from "../games/index.js";
import { browserLanguage, t, useLanguage } from "../language.js";
import { prefer, preferences } from "../preferences.js";
import { addRules, askLevel, showRules } from "./dialogs.js";

export class Controls {
  #app;
  #tabs;

  constructor(app) {
    this.#app = app;
    for (const game of VIEWS.keys()) {
      byId("games").append(html("button", { "data-game": game, "data-text": `${game}.title` }));
    }
    this.#tabs = document.querySelectorAll("button[data-game], button[data-mode]");
    for (const tab of this.#tabs) {
      onPress(tab, () => {
        const { game, mode } = app.session;
        if (tab.ariaPressed !== "true")
          app.open(tab.dataset.game ?? game, tab.dataset.mode ?? mode);
      });
    }
    addRules();
    onPress(byId("undo"), () => app.session.undo());
    onPress(byId("pause"), () => app.session.togglePause());
    onPress(byId("new-game"), () => app.newGame());
    onPress(byId("show-rules"), showRules);
    onPress(byId("level"), async () => {
      const { session } = app;
      const level = await askLevel(session.level);
      if (level && session === app.session) session.setLevel(level);
    });

    const languages = byId("language");
    useLanguage((languages.value = preferences.language ?? browserLanguage()));
    languages.addEventListener("change", () => {
      prefer({ language: languages.value });
      useLanguage(languages.value);
      app.changed();
    });
  }

  render() {
    const { session } = this.#app;
    for (const tab of this.#tabs) {
      set(tab, {
        "aria-pressed": tab.dataset.game === session.game || tab.dataset.mode === session.mode,
      });
    }
    document.title = `${t(`${session.game}.title`)} · kmcore`;
    const online = session.mode === "online";
    const playing = !online || session.room?.you;
    showButton(byId("undo"), playing, session.canUndo);
    showButton(byId("pause"), playing && (!online || session.allowsPause), session.canPause);
    setText(byId("pause"), t(session.paused ? "resume" : "pause"));
    showButton(byId("level"), session.mode === "computer", Boolean(session.state));
    if (!online) setText(byId("level"), t("level.current", { level: t(`level.${session.level}`) }));
    showButton(byId("new-game"), !online || session.state);
    setText(byId("new-game"), t(online ? "room.new" : "new_game"));
  }
}

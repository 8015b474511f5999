// The buttons that every mode has, and the switches of a game's view.

import { byId, html, onPress, set, setText, showButton } from "../dom.js";
import { VIEWS } from "../games/index.js";
import { gameText, t } from "../language.js";
import { prefer, preferences } from "../preferences.js";

export class Controls {
  #app;
  #switches = [];

  constructor(app) {
    this.#app = app;
    onPress(byId("undo"), () => app.session.undo());
    onPress(byId("pause"), () => app.session.togglePause());
    onPress(byId("new-game"), () => app.newGame());
    // In the capture phase, since an enabled button's action may disable it.
    const explain = ({ target }) =>
      target.ariaDisabled === "true" &&
      app.session.obstacle === "unconfirmed" &&
      app.status.refuse("busy");
    byId("controls").addEventListener("click", explain, true);
    for (const [game, view] of VIEWS) {
      for (const name of Object.keys(view.switches))
        this.#addSwitch(game, name, view.preferences[name]);
    }
  }

  render() {
    const { session, viewer, hints, isLockedOut } = this.#app;
    const online = session.mode === "online";
    const playing = !online || session.room?.you;
    byId("controls").hidden = viewer.isOpen || isLockedOut;
    showButton(byId("undo"), playing, session.canUndo);
    showButton(byId("pause"), playing && (!online || session.allowsPause), session.canPause);
    setText(byId("pause"), t(session.paused ? "resume" : "pause"));
    showButton(byId("new-game"), !online);
    for (const { button, game, name, on } of this.#switches) {
      const { state } = session;
      showButton(
        button,
        state?.game === game && VIEWS.get(game).switches[name](state, hints.areAllowed),
      );
      set(button, { "aria-pressed": preferences[name] === on });
      setText(button, gameText(game, `switch.${name}`));
    }
  }

  #addSwitch(game, name, [off, on]) {
    const button = byId("switches").appendChild(html("button"));
    this.#switches.push({ button, game, name, on });
    onPress(button, () => {
      prefer({ [name]: preferences[name] === on ? off : on });
      this.#app.changed();
    });
  }
}

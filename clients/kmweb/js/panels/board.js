// The board, and the overlay that covers it when it can't be played on.

import { byId, onPress, setText, showButton } from "../dom.js";
import { VIEWS } from "../games/index.js";
import { hasText, t, translate } from "../language.js";
import { prefer, preferences } from "../preferences.js";
import { needsApiKey } from "../server.js";

/** Where the keyboard goes when what it was on has gone. */
export function focusOnBoard() {
  const stops = byId("board-area").querySelectorAll("[data-cell][tabindex='0'], button");
  [...stops].find((stop) => stop.checkVisibility() && !stop.closest("[inert]"))?.focus();
}

export class BoardPanel {
  #app;
  #layout = null;
  #board = null;
  #overlay = null;
  #tip = null;

  constructor(app) {
    this.#app = app;
    onPress(byId("overlay-action"), () => this.#overlay.action());
    onPress(byId("overlay-lobby"), () => app.openLobby());
    onPress(byId("tip-close"), () => this.#closeTip());
  }

  render() {
    const { session, viewer, review, hints, history, shown } = this.#app;
    if (session.layout !== this.#layout) this.#mount(session);
    if (shown) {
      const marks = viewer.isOpen
        ? { canMove: false, suggested: review.better }
        : {
            canMove: !session.obstacle,
            pending: session.pending,
            suggested: hints.best?.move,
            annotations: hints.annotations,
          };
      this.#board.show(shown, { ...marks, lastTurn: history.lastTurnOf(shown)?.steps ?? [] });
    }
    this.#showOverlay();
    this.#showTip();
  }

  #mount({ game, layout }) {
    this.#layout = layout;
    const { Board } = VIEWS.get(game);
    // Playing on closes the tip, and the errors that no retry would mend.
    const play = (move) => {
      this.#closeTip();
      for (const task of this.#app.tasks) if (task.failure && !task.isUnsettled) task.cancel();
      this.#app.session.play(move);
    };
    this.#board = layout && new Board(layout, play, (reason) => this.#app.status.refuse(reason));
    byId("board").replaceChildren(this.#board?.element ?? "");
    translate(byId("board"));
  }

  #showTip() {
    const { game, state, isWatching } = this.#app.session;
    const tip = state && !this.#app.viewer.isOpen && VIEWS.get(game).tip(state, isWatching);
    this.#tip = tip && !preferences[tip] && !this.#overlay ? tip : null;
    byId("tip").hidden = !this.#tip;
    if (this.#tip) setText(byId("tip-text"), t(`${game}.${tip}`));
  }

  #closeTip() {
    if (this.#tip) prefer({ [this.#tip]: true });
    this.#app.changed();
  }

  #showOverlay() {
    this.#overlay = this.#overlayFor(this.#app);
    const { text, button, toLobby } = this.#overlay ?? {};
    byId("overlay").hidden = !text;
    byId("board").inert = Boolean(text);
    setText(byId("overlay-text"), text ? t(text) : "");
    setText(byId("overlay-action"), button ? t(button) : "");
    showButton(byId("overlay-action"), button);
    showButton(byId("overlay-lobby"), toLobby);
  }

  #overlayFor(app) {
    const { session } = app;
    const { link = "live", id, game } = session;
    const reopen = { action: () => session.open(id), toLobby: true };
    if (link === "lobby") return null;
    if (link === "connecting") return { text: "link.connecting", toLobby: session.task.failure };
    if (link === "replaced") return { text: "link.replaced", button: "room.play_here", ...reopen };
    if (["room_full", "bad_invite", "bad_token"].includes(link)) {
      return { text: `link.${link}`, button: "room.watch", ...reopen };
    }
    if (link !== "live" && link !== "reconnecting") {
      const text = [`link.${link}`, `error.${link}`].find(hasText) ?? "link.broken";
      return {
        text,
        button: !needsApiKey && "room.create",
        action: () => app.newGame(),
        toLobby: true,
      };
    }
    if (app.isLockedOut) {
      return {
        text: "error.bad_api_key",
        button: "mode.shared",
        action: () => app.open(game, "shared"),
      };
    }
    if (!session.paused || !session.state) return null;
    const resume = { button: "resume", action: () => session.togglePause() };
    return { text: "status.paused", ...(session.canPause && resume) };
  }
}

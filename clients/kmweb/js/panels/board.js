// The board, and the overlay that covers it when it can't be played on.

import { byId, onPress, setText, showButton } from "../dom.js";
import { VIEWS } from "../games/index.js";
import { hasText, t, translate } from "../language.js";

/** Where the keyboard goes when what it was on has gone. */
export function focusOnBoard() {
  const cursor = byId("board").querySelector("[data-cell][tabindex='0']");
  (byId("overlay").hidden ? cursor : byId("overlay-action"))?.focus({ preventScroll: true });
}

export class BoardPanel {
  #app;
  #layout = null;
  #board = null;
  #overlay = null;

  constructor(app) {
    this.#app = app;
    onPress(byId("overlay-action"), () => this.#overlay.action());
  }

  render() {
    const { session, review, hints } = this.#app;
    if (session.layout !== this.#layout) this.#mount(session);
    if (review.state) {
      this.#board.show(review.state, { canMove: false, suggested: review.better });
    } else if (session.state) {
      const marks = {
        canMove: session.canMove,
        suggested: hints.best?.move,
        annotations: hints.annotations,
      };
      this.#board.show(session.state, marks);
    }
    this.#overlay = this.#overlayFor(session);
    const { text, button } = this.#overlay ?? {};
    byId("overlay").hidden = !text;
    byId("board").inert = Boolean(text);
    setText(byId("overlay-text"), text ? t(text) : "");
    setText(byId("overlay-action"), button ? t(button) : "");
    showButton(byId("overlay-action"), button);
  }

  #mount({ game, layout }) {
    this.#layout = layout;
    const { Board } = VIEWS.get(game);
    this.#board = layout && new Board(layout, (move) => this.#app.session.play(move));
    byId("board").replaceChildren(this.#board?.element ?? "");
    translate(byId("board"));
  }

  #overlayFor(session) {
    const { link = "live", id } = session;
    const newRoom = { button: "room.create", action: () => this.#app.newGame() };
    const reopen = () => session.open(id);
    if (link === "connecting") return { text: "link.connecting" };
    if (link === "unknown_game") return { text: "error.unknown_game", ...newRoom };
    if (link === "replaced")
      return { text: "link.replaced", button: "room.play_here", action: reopen };
    if (["room_full", "bad_invite", "bad_token"].includes(link)) {
      return { text: `link.${link}`, button: "room.watch", action: reopen };
    }
    if (link !== "live" && link !== "reconnecting") {
      return { text: hasText(`link.${link}`) ? `link.${link}` : "link.broken", ...newRoom };
    }
    if (!session.paused || !session.state) return null;
    const resume = { button: "resume", action: () => session.togglePause() };
    return { text: "status.paused", ...(session.canPause && resume) };
  }
}

// The board, and the curtain that covers it when it can't be played on.

import { DotsBoard } from "../boards/dots.js";
import { MorrisBoard } from "../boards/morris.js";
import { byId, offer, onPress, setText } from "../dom.js";
import { hasText, t, translate } from "../language.js";

const BOARDS = { dots: DotsBoard, morris: MorrisBoard };

/** Where the keyboard goes when what it was on has gone. */
export function focusOnStage() {
  const cursor = byId("board").querySelector("[data-cell][tabindex='0']");
  (byId("curtain").hidden ? cursor : byId("curtain-action"))?.focus({ preventScroll: true });
}

export class Stage {
  #app;
  #layout = null;
  #board = null;
  #curtain = null;

  constructor(app) {
    this.#app = app;
    onPress(byId("curtain-action"), () => this.#curtain.action());
  }

  render() {
    const { session, review, advice } = this.#app;
    if (session.layout !== this.#layout) this.#mount(session);
    if (review.state) {
      this.#board.show(review.state, { canMove: false, suggested: review.better, chains: [] });
    } else if (session.state) {
      const marks = {
        canMove: session.canMove,
        suggested: advice.best?.move,
        chains: advice.chains,
      };
      this.#board.show(session.state, marks);
    }
    this.#curtain = this.#curtainFor(session);
    const { text, button } = this.#curtain ?? {};
    byId("curtain").hidden = !text;
    byId("board").inert = Boolean(text);
    setText(byId("curtain-text"), text ? t(text) : "");
    setText(byId("curtain-action"), button ? t(button) : "");
    offer(byId("curtain-action"), button);
  }

  #mount({ game, layout }) {
    this.#layout = layout;
    this.#board = layout && new BOARDS[game](layout, (move) => this.#app.session.play(move));
    byId("board").replaceChildren(this.#board?.element ?? "");
    translate(byId("board"));
  }

  #curtainFor(session) {
    const { link = "live", id } = session;
    const newRoom = { button: "room.create", action: () => this.#app.newGame() };
    const reopen = () => session.open(id);
    if (link === "connecting") return { text: "link.connecting" };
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

// What the seats of a room ask of each other, and how a seat ends a game.

import { confirmed } from "../dialogs/question.js";
import { byId, onPress, setText, showButton } from "../dom.js";
import { playerName, t } from "../language.js";
import { announce } from "./status.js";

const COUNTDOWN_MS = 250;

const wouldLoseGame = ({ room, isInProgress }) =>
  room.request.kind === "rematch" && isInProgress && room.state.moves.length > 0;

export class RequestPanel {
  #app;
  #announced = null;

  constructor(app) {
    this.#app = app;
    onPress(byId("draw"), () => app.session.act("draw"));
    onPress(byId("rematch"), () => app.session.act("rematch"));
    onPress(byId("claim"), () => app.session.act("claim"));
    onPress(byId("decline"), () => app.session.answer("decline"));
    onPress(byId("accept"), () => this.#accept(app.session));
    onPress(byId("resign"), () => this.#resign(app.session));
    onPress(byId("report-close"), () => {
      app.session.requests.outcome = null;
      app.changed();
    });
    setInterval(() => this.#showAbsence(), COUNTDOWN_MS);
  }

  render() {
    const { session } = this.#app;
    const { room } = session;
    const seat = room?.you;
    showButton(byId("draw"), seat, seat && session.isInProgress && session.canAsk("draw"));
    showButton(byId("resign"), seat, session.canResign);
    showButton(byId("rematch"), seat, seat && session.canAsk("rematch"));
    setText(byId("rematch"), t(room?.status === "waiting" ? "room.reset" : "rematch"));
    this.#showAbsence();

    const isSeated = seat && session.link === "live";
    const request = isSeated && room.request;
    const outcome = isSeated && session.requests.outcome;
    byId("request").hidden = !request;
    byId("report").hidden = !outcome;
    const player = seat && playerName(3 - seat);
    let text = null;
    if (request) {
      const isOurs = request.by === seat;
      text = t(`request.${isOurs ? "our" : "their"}_${request.kind}`, { player });
      if (wouldLoseGame(session)) text += ` ${t("request.loses_game")}`;
      setText(byId("request-text"), text);
      showButton(
        byId("accept"),
        !isOurs,
        session.canAct && !(request.kind === "undo" && session.paused),
      );
      showButton(byId("decline"), true, session.canAct);
      setText(byId("decline"), t(isOurs ? "withdraw" : "decline"));
    } else if (outcome) {
      setText(byId("report-text"), (text = t(`request.${outcome}`, { player })));
    }
    if (text && text !== this.#announced) announce(text);
    this.#announced = text;
  }

  #showAbsence() {
    const { session } = this.#app;
    const ms = session.msToClaim ?? null;
    byId("absence").hidden = ms === null;
    if (ms === null) return;
    const values = { player: playerName(3 - session.room.you), seconds: Math.ceil(ms / 1000) };
    setText(byId("absence-text"), t(ms ? "claim.soon" : "claim.now", values));
    showButton(byId("claim"), true, !ms && session.canAct);
  }

  // While the player makes sure, the request may go, a rematch begin, or another tab take the seat.

  async #accept(session) {
    const { id } = session.room.request;
    if (wouldLoseGame(session) && !(await confirmed("request.rematch_ask", "rematch"))) return;
    if (session === this.#app.session && session.canAct && session.room.request?.id === id) {
      session.answer("accept");
    } else this.#app.status.refuse("changed");
  }

  async #resign(session) {
    const { round } = session.room;
    if (!(await confirmed("resign.ask", "resign"))) return;
    if (session === this.#app.session && session.canResign && session.room.round === round) {
      session.act("resign");
    } else this.#app.status.refuse("changed");
  }
}

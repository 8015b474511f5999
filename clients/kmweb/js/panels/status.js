// The game in words: whose turn it is, what just happened, and how it ended.

import { byId, set, setText, showText } from "../dom.js";
import { VIEWS } from "../games/index.js";
import { playerName, t } from "../language.js";
import { resultText, turnText } from "../words.js";

const REFUSAL_MS = 2500;

export const announce = (text) => setText(byId("announcer"), text);

export class StatusPanel {
  #app;
  #announced = null;
  #refusalTimer = null;

  constructor(app) {
    this.#app = app;
  }

  /** Says for a moment why an input was not acted on. */
  refuse(reason) {
    const { session, viewer } = this.#app;
    reason ??= viewer.isOpen ? "looking_back" : (session.obstacle ?? "changed");
    if (reason === "not_playing") return; // the status says so already
    showText(byId("refusal"), t(`refused.${reason}`));
    announce(t(`refused.${reason}`));
    clearTimeout(this.#refusalTimer);
    this.#refusalTimer = setTimeout(() => showText(byId("refusal"), null), REFUSAL_MS);
  }

  render() {
    const { session, viewer, review, history, shown, isLockedOut } = this.#app;
    const now = shown && !isLockedOut ? statusOf(session, viewer) : "";
    // An earlier round has the status line, and the one in play goes on in a note.
    const earlier = viewer.round?.state;
    const onShow = earlier ? earlier.result && resultText(earlier) : now;
    setText(byId("status"), sentences(viewer.caption, onShow));
    const isBehind = earlier && session.isInProgress && now;
    const note = isBehind ? t("status.in_round", { round: session.room.round, now }) : null;
    showText(byId("live-round"), note);
    const turn = shown && !review.isOpen && history.lastTurnOf(shown);
    const words = turn?.player ? turnText(shown.game, turn) : null;
    showText(byId("last-turn"), words);
    set(byId("last-turn"), { "data-owner": turn?.player ?? "" });
    const isOurs = (player) => isPlayedHere(session, player);
    const celebration = turn && VIEWS.get(shown.game).celebration(shown, turn.steps, isOurs);
    showText(byId("celebration"), celebration || null);
    const position = words && shown.position;
    if (position && position !== this.#announced) announce(sentences(words, celebration));
    this.#announced = position;
  }
}

const sentences = (...texts) => texts.filter(Boolean).join(" ");

const isPlayedHere = (session, player) =>
  session.mode === "shared" || session.roleOf(player) === "you";

function statusOf(session, viewer) {
  const { link = "live", state } = session;
  if (link === "reconnecting") return t("link.reconnecting");
  if (link !== "live") return "";
  if (session.isSlow) return t("status.slow");
  if (state.result) return resultText(state);
  if (session.isWatching)
    return sentences(t("status.watching"), waitOf(session, "watched") ?? turnOf(state));
  const isOurs = isPlayedHere(session, state.turn);
  if (session.isStalled) return t("status.no_reply");
  if (session.pending && session.task.failure) return t("status.unconfirmed");
  const wait = waitOf(session, "status");
  if (wait) return wait;
  if (session.roleOf(state.turn) === "computer") return t("status.thinking");
  const whose = session.roleOf(state.turn) === "you" ? t("status.your_turn") : turnOf(state);
  return sentences(whose, isOurs && !viewer.isOpen && VIEWS.get(state.game).prompt(state));
}

const turnOf = (state) => t("status.turn", { player: playerName(state.turn) });

/** What the game waits for, other than a step. Spectators have strings of their own. */
function waitOf(session, prefix) {
  const { room } = session;
  if (session.paused) return t("status.paused");
  if (room?.status === "waiting") {
    return t(room.you && room.public ? "status.waiting_in_lobby" : `${prefix}.waiting`);
  }
  const away = [1, 2].find((player) => session.roleOf(player) === "away");
  return away && session.isWaitingForPlayer
    ? t(`${prefix}.away`, { player: playerName(away) })
    : null;
}

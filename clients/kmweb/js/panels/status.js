// The game in words: whose turn it is, what just happened, and how it ended.

import { byId, setText, showText } from "../dom.js";
import { VIEWS } from "../games/index.js";
import { gameText, playerName, t } from "../language.js";

export const announce = (text) => setText(byId("announcer"), text);

export class StatusPanel {
  #app;
  #state = null;

  constructor(app) {
    this.#app = app;
  }

  render() {
    const { session } = this.#app;
    const [before, state] = [this.#state, (this.#state = session.state)];
    setText(byId("status"), state ? statusOf(session) : "");
    showText(byId("celebration"), state && VIEWS.get(state.game).celebration(session));
    if (before && state?.moves.length === before.moves.length + 1 && before.turn) {
      const step = t("announce.step", {
        player: playerName(before.turn),
        move: state.moves.at(-1),
      });
      const events = new Set(state.events.map(({ type }) => type));
      const said = [...events].map((type) => gameText(state.game, `event.${type}`)).filter(Boolean);
      announce([step, ...said, byId("celebration").textContent].join(" "));
    }
  }
}

function statusOf(session) {
  const { state, room, link } = session;
  if (link === "reconnecting") return t("link.reconnecting");
  if (link && link !== "live") return "";
  if (state.result) return resultText(state);
  if (session.paused) return t("status.paused");
  if (room?.status === "waiting") return t("status.waiting");
  const away = [1, 2].find((player) => session.roleOf(player) === "away");
  if (away && session.isWaitingForPlayer) return t("status.away", { player: playerName(away) });
  const role = session.roleOf(state.turn);
  if (role === "computer") return t("status.thinking");
  const whose = t(role === "you" ? "status.your_turn" : "status.turn", {
    player: playerName(state.turn),
  });
  if (role !== "you" && session.mode !== "shared") return whose;
  return `${whose} ${VIEWS.get(state.game).prompt(state)}`;
}

function resultText(state) {
  const { winner, reason } = state.result;
  if (reason === "aborted") return t("result.aborted"); // no winner, and no draw either
  const outcome = winner ? t("result.win", { player: playerName(winner) }) : t("result.draw");
  const loser = winner && playerName(3 - winner);
  const values = { ...VIEWS.get(state.game).resultValues(state), loser };
  return `${outcome} ${gameText(state.game, `result.${reason}`, values)}`;
}

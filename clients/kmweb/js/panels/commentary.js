// The game in words: whose turn it is, what just happened, and how it ended.

import { byId, setText, showText } from "../dom.js";
import { hasText, playerName, t } from "../language.js";

export const announce = (text) => setText(byId("announcer"), text);

export class Commentary {
  #app;
  #state = null;
  #squareBy = null;

  constructor(app) {
    this.#app = app;
  }

  render() {
    const { session } = this.#app;
    const [before, state] = [this.#state, (this.#state = session.state)];
    setText(byId("status"), state ? statusOf(session) : "");
    showText(byId("celebration"), state && this.#celebration(session));
    if (before && state?.moves.length === before.moves.length + 1 && before.turn) {
      const step = t("announce.step", {
        player: playerName(before.turn),
        move: state.moves.at(-1),
      });
      const events = new Set(state.events.map(({ type }) => type));
      const said = [...events]
        .filter((type) => hasText(`event.${type}`))
        .map((e) => t(`event.${e}`));
      announce([step, ...said, byId("celebration").textContent].join(" "));
    }
  }

  #celebration(session) {
    const { events, pieces, captures_owed: owed, result, turn } = session.state;
    if (result?.reason === "ko") return t("celebrate.ko", { player: playerName(result.winner) });
    // A square's message stays for as long as its captures are being made.
    const square = events.find(({ type }) => type === "square");
    if (square) this.#squareBy = pieces[square.at[0]];
    else if (!owed || turn !== this.#squareBy) this.#squareBy = null;
    if (!this.#squareBy) return null;
    const ours = session.mode === "shared" || session.roleOf(this.#squareBy) === "you";
    const player = playerName(this.#squareBy);
    return t(ours ? "celebrate.square" : "celebrate.their_square", { player });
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
  if (away && session.isHeldUp) return t("status.away", { player: playerName(away) });
  const role = session.roleOf(state.turn);
  if (role === "computer") return t("status.thinking");
  const whose = t(role === "you" ? "status.your_turn" : "status.turn", {
    player: playerName(state.turn),
  });
  if (role !== "you" && session.mode !== "shared") return whose;
  const phase = state.captures_owed ? "capture" : (state.phase?.[state.turn - 1] ?? "draw");
  return `${whose} ${t(`prompt.${phase}`)}`;
}

function resultText({ result: { winner, reason }, scores }) {
  const outcome = winner ? t("result.win", { player: playerName(winner) }) : t("result.draw");
  const facts = { score: scores?.join("–"), loser: winner && playerName(3 - winner) };
  const why = hasText(`result.${reason}`) ? t(`result.${reason}`, facts) : "";
  return `${outcome} ${why}`;
}

// A card for each player. The one whose turn it is stands out.

import { byId, html, setClasses, setText } from "../dom.js";
import { VIEWS } from "../games/index.js";
import { gameText, playerName, t } from "../language.js";

const TICK_MS = 250;

function clockText(ms) {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export class Cards {
  #app;

  constructor(app) {
    this.#app = app;
    setInterval(() => this.#tick(), TICK_MS);
  }

  render() {
    const { session, review } = this.#app;
    const state = review.state ?? session.state;
    const cards = state ? [1, 2].map((player) => drawCard(session, state, player)) : [];
    byId("cards").replaceChildren(...cards);
    this.#tick();
  }

  #tick() {
    const times = this.#app.session.clocks.read();
    const clocks = byId("cards").querySelectorAll("[data-fact=time] dd");
    clocks.forEach((clock, index) => setText(clock, clockText(times[index])));
  }
}

function drawCard(session, state, player) {
  const role = session.roleOf(player);
  const facts = { ...VIEWS.get(state.game).cardFacts(state, player), time: "" };
  const label = (name) => gameText(state.game, `card.${name}`);
  const rows = Object.entries(facts).map(([name, value]) =>
    html("div", { "data-fact": name }, html("dt", {}, label(name)), html("dd", {}, value)),
  );
  const card = html(
    "section",
    { class: "card", "data-owner": player, "aria-current": state.turn === player },
    html("h2", {}, playerName(player), " ", html("small", {}, role ? t(`role.${role}`) : "")),
    html("dl", {}, ...rows),
  );
  setClasses(card, { winner: state.result?.winner === player, away: role === "away" });
  return card;
}

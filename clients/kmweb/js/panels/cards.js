// A card for each player. The one whose turn it is stands out.

import { byId, html, setClasses, setText } from "../dom.js";
import { VIEWS } from "../games/index.js";
import { gameText, playerName, t } from "../language.js";
import { timeText } from "../words.js";

const TICK_MS = 200;
const LOW_MS = 10_000;

export class Cards {
  #app;

  constructor(app) {
    this.#app = app;
    setInterval(() => this.#tick(), TICK_MS);
  }

  render() {
    const cards = this.#app.shown ? [1, 2].map((player) => drawCard(this.#app, player)) : [];
    byId("cards").replaceChildren(...cards);
    this.#tick();
  }

  #tick() {
    const { clocks } = this.#app.session;
    const times = clocks.read();
    const round = clocks.countsDown ? Math.ceil : Math.floor;
    byId("cards")
      .querySelectorAll("[data-fact=time] dd")
      .forEach((clock, index) => {
        setText(clock, timeText(round(times[index] / 1000)));
        setClasses(clock, { low: clocks.countsDown && times[index] < LOW_MS });
      });
  }
}

function drawCard({ session, review, shown: state }, player) {
  const view = VIEWS.get(state.game);
  const role = session.roleOf(player);
  const name = session.room?.seats[player - 1].name;
  const accuracy = review.accuracy?.[player - 1];
  const facts = { ...view.cardFacts(state, player), time: "" };
  if (accuracy !== undefined) facts.accuracy = `${Math.round(accuracy)}%`;
  const main = [
    ...("accuracy" in facts ? ["accuracy"] : []),
    ...view.mainFacts(state, player),
  ].slice(0, 2);
  const label = (fact) => (fact === "time" && session.clocks.countsDown ? "time_left" : fact);
  const rows = Object.entries(facts).map(([fact, value]) =>
    html(
      "div",
      { "data-fact": fact, class: [...main, "time"].includes(fact) ? "" : "minor" },
      html("dt", {}, gameText(state.game, `card.${label(fact)}`, { number: player })),
      html("dd", {}, value),
    ),
  );
  // `bdi` keeps a name in a right-to-left script from reordering the words around it.
  const heading = [html("bdi", {}, name ?? playerName(player)), " "];
  const labels = [name && playerName(player), role && t(`role.${role}`)].filter(Boolean);
  if (labels.length) heading.push(html("small", {}, labels.join(" · ")));
  const card = html(
    "section",
    { class: "card", "data-owner": player, "aria-current": state.turn === player },
    html("h2", {}, ...heading),
    html("dl", {}, ...rows),
  );
  setClasses(card, { winner: state.result?.winner === player, away: role === "away" });
  return card;
}

// The move list, a turn to a line, and in a room the series and its earlier rounds.

import { byId, html, onPress, set, setChoices, setText } from "../dom.js";
import { t } from "../language.js";
import { turnText } from "../words.js";

const ROUNDS_KEPT = 20; // by the server, besides the present one

export class MoveList {
  #app;
  #current = null;

  constructor(app) {
    this.#app = app;
    byId("round").addEventListener("change", ({ target }) =>
      app.viewer.openRound(Number(target.value)),
    );
  }

  render() {
    const { session, viewer, history, shown } = this.#app;
    const list = byId("turns");
    const { turns } = history;
    const step = viewer.isOpen ? viewer.step : shown?.moves.length;
    // Lines are reused, so that the keyboard keeps its place.
    while (list.children.length > turns.length) list.lastChild.remove();
    while (list.children.length < turns.length) list.append(this.#newLine(list.children.length));
    const current = turns.findIndex(({ end }) => end >= step);
    turns.forEach((turn, index) => {
      const button = list.children[index].firstChild;
      setText(button, turnText(shown.game, turn));
      // One tab stop, however long the game.
      const tabindex = index === current ? 0 : -1;
      set(button, {
        "data-owner": turn.player,
        "data-step": turn.end - turn.steps.length + 1, // as a review numbers them
        "aria-current": index === current && step > 0,
        tabindex,
      });
    });
    if (current !== this.#current) list.children[current]?.scrollIntoView({ block: "nearest" });
    this.#current = current;
    byId("no-moves").hidden = Boolean(viewer.game?.moves.length);
    this.#showRounds(session.state && session.room);
  }

  #newLine(index) {
    const button = html("button");
    onPress(button, () => this.#app.viewer.goTo(this.#app.history.turns[index].end));
    button.addEventListener("keydown", (event) => {
      const offset = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!offset) return;
      event.preventDefault();
      byId("turns").children[index + offset]?.firstChild.focus();
    });
    return html("li", {}, button);
  }

  #showRounds(room) {
    const { viewer } = this.#app;
    const hasRounds = room?.round > 1;
    const [gold = 0, coral = 0, draws = 0] = room?.series ?? [];
    const points = (wins) => String(wins + draws / 2).replace(/(^0)?\.5/, "½");
    setText(
      byId("series"),
      gold + coral + draws ? t("series", { gold: points(gold), coral: points(coral) }) : "",
    );
    byId("round").hidden = !hasRounds;
    if (!hasRounds || viewer.isBusy) return;
    const rounds = Array.from(
      { length: Math.min(room.round, ROUNDS_KEPT + 1) },
      (_, back) => room.round - back,
    );
    const choices = rounds.map((round) => [round, t("round", { round })]);
    setChoices(byId("round"), choices, viewer.round?.number ?? room.round);
  }
}

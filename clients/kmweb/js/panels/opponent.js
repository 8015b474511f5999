// How strongly the computer plays, and after a game the suggestion to change that.

import { askOpponent } from "../dialogs/level.js";
import { byId, onPress, setText, showButton } from "../dom.js";
import { t } from "../language.js";
import { levelStrengthsOf } from "../server.js";
import { STRENGTHS } from "../sessions/saves.js";
import { Task } from "../task.js";

export class OpponentPanel {
  #app;
  #choosing;
  #suggesting;
  #finished = null; // the game that the suggestion is about
  #suggestion = null;

  constructor(app) {
    this.#app = app;
    this.tasks = [
      (this.#choosing = new Task(app.changed, { reportsDelay: true })),
      (this.#suggesting = new Task(app.changed)),
    ];
    onPress(byId("level"), () =>
      this.#choosing.run(async (signal) => {
        const { session } = app;
        const chosen = await askOpponent(session, await levelStrengthsOf(session.state, signal));
        if (chosen && !signal.aborted) session.setOpponent(chosen);
      }),
    );
    onPress(byId("suggestion"), () => {
      const { session } = app;
      session.restart({ options: session.state.options }, { strength: this.#suggestion.strength });
    });
  }

  render() {
    const { session, viewer } = this.#app;
    const { state, level, strength } = session;
    const isComputer = session.mode === "computer";
    showButton(byId("level"), isComputer, Boolean(state));
    if (isComputer) {
      const text = strength
        ? t("strength.current", { strength })
        : t("level.current", { level: t(`level.${level}`) });
      setText(byId("level"), text);
    }
    const finished = isComputer && state?.result?.winner ? state : null;
    if (finished !== this.#finished) this.#suggest((this.#finished = finished));
    const suggestion = !viewer.isOpen && this.#suggestion;
    showButton(byId("suggestion"), suggestion);
    if (suggestion) setText(byId("suggestion"), t(`strength.${suggestion.way}`, suggestion));
    byId("ending").hidden = !suggestion && byId("start-review").hidden;
  }

  #suggest(finished) {
    this.#suggesting.cancel();
    this.#suggestion = null;
    if (!finished) return;
    const { human, level, strength } = this.#app.session;
    const hasWon = finished.result.winner === human;
    this.#suggesting.run(async (signal) => {
      const next =
        (strength ?? (await levelStrengthsOf(finished, signal))[level]) + (hasWon ? 1 : -1);
      if (STRENGTHS.includes(next))
        this.#suggestion = { strength: next, way: hasWon ? "up" : "down" };
    });
  }
}

// The hint, and what a game marks on its board from one. Neither is given during an online game.

import { ask } from "../ai.js";
import { specOf } from "../api.js";
import { byId, onPress, showButton, showText } from "../dom.js";
import { VIEWS } from "../games/index.js";
import { gameText, t } from "../language.js";
import { preferences } from "../preferences.js";
import { needsApiKey } from "../server.js";
import { Task } from "../task.js";
import { announce } from "./status.js";

export class Hints {
  /** The hinted step of the present position, once it has been asked for. */
  best = null;
  /** A hint with next to no search, for the board to draw from. */
  annotations = null;
  #app;
  #hint = null;
  #state = null;
  #annotated = null;
  #hinting;
  #annotating;

  constructor(app) {
    this.#app = app;
    this.tasks = [
      (this.#hinting = new Task(app.changed)),
      (this.#annotating = new Task(app.changed)),
    ];
    onPress(byId("hint"), () => this.#askForHint());
  }

  get areAllowed() {
    return this.#app.session.mode !== "online" && !needsApiKey;
  }

  render() {
    const { session, viewer } = this.#app;
    const { state } = session;
    if (state !== this.#state) {
      this.#state = state;
      this.#hinting.cancel();
      this.best = null;
    }
    const isWanted = this.areAllowed && preferences[VIEWS.get(session.game).annotationsPreference];
    const annotated = isWanted && state?.turn ? state : null;
    if (annotated !== this.#annotated) this.#annotate((this.#annotated = annotated));
    const canAsk = this.areAllowed && !session.obstacle && !this.#hinting.busy;
    showButton(byId("hint"), session.mode !== "online", canAsk);
    const text = this.#hinting.busy ? t("hint.thinking") : this.#hintText();
    showText(byId("hint-text"), viewer.isOpen ? null : text);
  }

  #askForHint() {
    const body = { ...specOf(this.#state), top: 1 };
    this.#hinting.run(async (signal) => {
      this.#hint = await ask("hint", body, signal);
      [this.best] = this.#hint.moves;
      announce(this.#hintText());
    });
  }

  #annotate(state) {
    this.#annotating.cancel();
    this.annotations = null;
    if (!state) return;
    this.#annotating.run(async (signal) => {
      this.annotations = await ask("hint", { ...specOf(state), top: 1, nodes: 1 }, signal);
    });
  }

  #hintText() {
    if (!this.best) return null;
    const { game } = this.#state;
    const { move, reason, score, proven, outcome } = this.best;
    const ending = score > 0 ? "win" : score < 0 ? "lose" : "draw";
    const words = [
      t("hint.try", { move }),
      gameText(game, `reason.${reason}`),
      // An outcome may be known where the margin is not.
      proven
        ? gameText(game, `hint.${ending}`, { margin: Math.abs(score) })
        : outcome && t(`hint.${ending}`),
      ...VIEWS.get(game).describePosition(this.#hint, this.#state),
    ];
    return words.filter(Boolean).join(" ");
  }
}

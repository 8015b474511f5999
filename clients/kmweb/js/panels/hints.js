// The hint, and what a game marks on its board from one. Neither is given during an online game.

import { ask } from "../ai.js";
import { specOf } from "../api.js";
import { byId, onPress, set, setText, showButton, showText } from "../dom.js";
import { VIEWS } from "../games/index.js";
import { gameText, t } from "../language.js";
import { prefer, preferences } from "../preferences.js";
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
  #hinting;
  #annotating;

  constructor(app) {
    this.#app = app;
    this.tasks = [
      (this.#hinting = new Task(app.changed)),
      (this.#annotating = new Task(app.changed)),
    ];
    onPress(byId("hint"), () => this.#askForHint());
    onPress(byId("annotations"), () => {
      const name = this.#annotationsPreference;
      prefer({ [name]: !preferences[name] });
      this.#annotate();
      app.changed();
    });
  }

  render() {
    const { session } = this.#app;
    if (session.state !== this.#state) {
      this.#state = session.state;
      this.#hinting.cancel();
      this.best = null;
      this.#annotate();
    }
    showButton(byId("hint"), session.mode !== "online", session.canMove && !this.#hinting.busy);
    const name = this.#annotationsPreference;
    showButton(byId("annotations"), name);
    set(byId("annotations"), { "aria-pressed": Boolean(preferences[name]) });
    setText(byId("annotations"), gameText(session.game, "annotations"));
    showText(byId("hint-text"), this.#hinting.busy ? t("hint.thinking") : this.#hintText());
  }

  #askForHint() {
    const body = { ...specOf(this.#state), top: 1 };
    this.#hinting.run(async (signal) => {
      this.#hint = await ask("hint", body, signal);
      [this.best] = this.#hint.moves;
      announce(this.#hintText());
    });
  }

  /** The name of the preference that shows annotations, if the open game can have any. */
  get #annotationsPreference() {
    const { game, mode } = this.#app.session;
    return mode !== "online" && VIEWS.get(game).annotationsPreference;
  }

  #annotate() {
    this.#annotating.cancel();
    this.annotations = null;
    const state = this.#state;
    if (!state || state.result || !preferences[this.#annotationsPreference]) return;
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

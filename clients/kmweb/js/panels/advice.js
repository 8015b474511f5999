// The hint, and the chains on a dots board. Neither is given during an online game.

import { ask } from "../ai.js";
import { specOf } from "../api.js";
import { byId, offer, onPress, set, showText } from "../dom.js";
import { hasText, t } from "../language.js";
import { prefer, preferences } from "../preferences.js";
import { Task } from "../task.js";
import { announce } from "./commentary.js";

export class Advice {
  /** The hinted step of the present position, once it has been asked for. */
  best = null;
  chains = [];
  #app;
  #state = null;
  #hinting;
  #charting;

  constructor(app) {
    this.#app = app;
    this.tasks = [
      (this.#hinting = new Task(app.changed)),
      (this.#charting = new Task(app.changed)),
    ];
    onPress(byId("hint"), () => this.#askForHint());
    onPress(byId("chains"), () => {
      prefer({ chains: !preferences.chains });
      this.#findChains();
      app.changed();
    });
  }

  render() {
    const { session } = this.#app;
    if (session.state !== this.#state) {
      this.#state = session.state;
      this.#hinting.cancel();
      this.best = null;
      this.#findChains();
    }
    const local = session.mode !== "online";
    offer(byId("hint"), local, session.canMove && !this.#hinting.busy);
    offer(byId("chains"), local && session.game === "dots");
    set(byId("chains"), { "aria-pressed": preferences.chains });
    showText(byId("advice"), this.#hinting.busy ? t("hint.thinking") : this.#hintText());
  }

  #askForHint() {
    const body = { ...specOf(this.#state), top: 1 };
    this.#hinting.run(async (signal) => {
      [this.best] = (await ask("hint", body, signal)).moves;
      announce(this.#hintText());
    });
  }

  #findChains() {
    this.#charting.cancel();
    this.chains = [];
    const state = this.#state;
    if (!preferences.chains || this.#app.session.mode === "online") return;
    if (state?.game !== "dots" || state.result) return;
    this.#charting.run(async (signal) => {
      ({ chains: this.chains } = await ask("hint", { ...specOf(state), top: 1, nodes: 1 }, signal));
    });
  }

  #hintText() {
    if (!this.best) return null;
    const { move, reason, score, proven } = this.best;
    const words = [t("hint.try", { move }), hasText(`reason.${reason}`) && t(`reason.${reason}`)];
    if (proven && this.#state.game === "dots") {
      const outlook = score > 0 ? "win" : score < 0 ? "lose" : "draw";
      words.push(t(`hint.${outlook}`, { margin: Math.abs(score) }));
    }
    return words.filter(Boolean).join(" ");
  }
}

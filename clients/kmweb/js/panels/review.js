// Steps through a finished game, with a verdict on each step.

import { ask } from "../ai.js";
import { call, specOf } from "../api.js";
import { byId, onPress, setText, showButton } from "../dom.js";
import { gameText, playerName, t } from "../language.js";
import { Task, sleep } from "../task.js";
import { drawPlot } from "./plot.js";

const REVIEW_MS = 5000;
const DEBOUNCE_MS = 40; // the steps that a dragged slider passes aren't fetched

export class Review {
  /** The position on show, while a review is open. */
  state = null;
  #app;
  #task;
  #game = null;
  #verdicts = null;
  #step = 0;

  constructor(app) {
    this.#app = app;
    this.tasks = [(this.#task = new Task(app.changed))];
    onPress(byId("start-review"), () => this.#open());
    onPress(byId("review-back"), () => this.#goTo(this.#step - 1));
    onPress(byId("review-forward"), () => this.#goTo(this.#step + 1));
    onPress(byId("review-deciding"), () => this.#goTo(this.#verdicts.summary.deciding_step));
    onPress(byId("review-close"), () => {
      this.#close();
      app.render();
      byId("start-review").focus();
    });
    byId("review-step").addEventListener("input", ({ target }) => this.#goTo(target.valueAsNumber));
  }

  /** What would have been better than the step on show, if anything. */
  get better() {
    const step = this.#verdicts.steps[this.state.moves.length - 1];
    return step?.loss ? step.best : undefined;
  }

  render() {
    const { state } = this.#app.session;
    // After a set opening, a new round can have the very steps of the one under review.
    const isSameGame = state?.result && String(state.moves) === String(this.#game?.moves);
    if (this.#game && !isSameGame) this.#close();
    const waiting = this.#task.busy && !this.#verdicts;
    const canStart = state?.result && state.moves.length && !this.#verdicts;
    showButton(byId("start-review"), canStart, !waiting);
    setText(byId("start-review"), t(waiting ? "review.thinking" : "review"));
    byId("review").hidden = !this.#verdicts;
    if (!this.#verdicts) return;

    const { steps, summary } = this.#verdicts;
    const deciding = steps[summary.deciding_step - 1];
    const decided = deciding && {
      step: summary.deciding_step,
      player: playerName(deciding.player),
    };
    const claim = deciding?.proven ? "review.decided" : "review.probably_decided";
    setText(byId("review-summary"), t(decided ? claim : "review.undecided", decided));
    byId("plot").replaceChildren(...drawPlot(state.game, this.#verdicts, this.#step));
    Object.assign(byId("review-step"), { max: steps.length, value: this.#step });
    showButton(byId("review-back"), true, this.#step > 0);
    showButton(byId("review-forward"), true, this.#step < steps.length);
    showButton(byId("review-deciding"), deciding);
    setText(byId("review-text"), this.#describe(steps[this.#step - 1]));
  }

  #open() {
    const game = (this.#game = this.#app.session.state);
    this.#task.run(async (signal) => {
      this.#verdicts = await ask("review", { ...specOf(game), time_ms: REVIEW_MS }, signal);
      this.#goTo(this.#verdicts.summary.deciding_step ?? 0);
      this.#app.render();
      byId("review-step").focus();
    });
  }

  #close() {
    this.#task.cancel();
    this.state = this.#game = this.#verdicts = null;
  }

  #goTo(step) {
    this.#step = step;
    this.#task.run(async (signal) => {
      await sleep(DEBOUNCE_MS, signal);
      this.state = await call("state", specOf(this.#game, step), signal);
    });
  }

  #describe(step) {
    if (!step) return t("review.start");
    const { move, player, verdict, best, loss, best_reason: reason } = step;
    const made = t("review.made", { step: this.#step, player: playerName(player), move });
    const say = (key, values) => gameText(this.#game.game, key, values);
    const better = loss ? [say("review.better", { best, loss }), say(`reason.${reason}`)] : [];
    const doubt = loss && !step.proven ? [t("review.estimate")] : [];
    return [made, t(`verdict.${verdict}`), ...better, ...doubt].join(" ");
  }
}

// A verdict on each step of a finished game, as the viewer steps through it.

import { ask } from "../ai.js";
import { specOf } from "../api.js";
import { confirmed } from "../dialogs/question.js";
import { byId, html, onPress, set, setText, showButton, showText } from "../dom.js";
import { VIEWS } from "../games/index.js";
import { gameText, playerName, t } from "../language.js";
import { needsApiKey } from "../server.js";
import { hasSavedSteps } from "../sessions/saves.js";
import { Task } from "../task.js";
import { drawPlot } from "./plot.js";

const REVIEW_MS = 5000;
const LINE_STEPS = 4; // of the better line: one row on a phone

export class Review {
  #app;
  #task;
  #subject = null;
  #verdicts = null;

  constructor(app) {
    this.#app = app;
    this.tasks = [(this.#task = new Task(app.changed))];
    const { viewer } = app;
    onPress(byId("start-review"), () => this.#open());
    onPress(byId("review-deciding"), () => viewer.goTo(this.#verdicts.summary.deciding_step));
    onPress(byId("try-again"), () => app.leave(() => this.#tryAgain()));
    byId("review-step").addEventListener("input", ({ target }) =>
      viewer.goTo(target.valueAsNumber),
    );
    for (let length = 1; length <= LINE_STEPS; length++) {
      onPress(byId("better-line").appendChild(html("button")), () => {
        const isShown = viewer.variation.length === length;
        viewer.goTo(viewer.step, isShown ? [] : this.#judged.pv.slice(0, length));
      });
    }
  }

  get isOpen() {
    return Boolean(this.#verdicts);
  }

  get accuracy() {
    return this.#verdicts?.summary.accuracy;
  }

  /** What would have been better than the step on show, if anything. */
  get better() {
    const { state, step, variation } = this.#app.viewer;
    const isOnShow = !variation.length && state?.moves.length === step;
    return isOnShow && this.#judged?.loss ? this.#judged.best : undefined;
  }

  render() {
    const { session, viewer } = this.#app;
    const { game } = viewer;
    const isOutdated = this.#subject !== this.#subjectNow || (this.isOpen && !viewer.isOpen);
    if (isOutdated) {
      this.#task.cancel();
      this.#subject = this.#verdicts = null;
    }
    // An earlier round may have the position of the one in play, in which there is no advice.
    const isAllowed = !needsApiKey && !session.isInProgress;
    const canStart = isAllowed && game?.result && game.moves.length && !this.isOpen;
    showButton(byId("start-review"), canStart, !this.#task.busy);
    setText(byId("start-review"), t(this.#task.busy ? "review.thinking" : "review"));
    byId("review").hidden = byId("verdict").hidden = !this.isOpen;
    const deciding = this.#verdicts?.summary.deciding_step;
    showButton(byId("review-deciding"), deciding);
    showButton(byId("try-again"), this.isOpen);
    showText(byId("review-summary"), this.isOpen ? this.#summary() : null);
    if (!this.isOpen) return;

    byId("plot").replaceChildren(...drawPlot(game.game, this.#verdicts, viewer.step));
    Object.assign(byId("review-step"), { max: game.moves.length, value: viewer.step });
    setText(byId("review-text"), this.#describe());
    const line = this.#judged?.pv ?? [];
    byId("better-line").hidden = !line.length;
    [...byId("better-line").children].forEach((button, index) => {
      showText(button, line[index]);
      set(button, { "aria-pressed": viewer.variation.length === index + 1 });
    });
  }

  get #judged() {
    return this.#verdicts?.steps[this.#app.viewer.step - 1];
  }

  /** After a set opening, a new round can have the very steps of the one under review. */
  get #subjectNow() {
    const { game } = this.#app.viewer;
    return game?.result ? JSON.stringify(specOf(game)) : null;
  }

  #open() {
    const { viewer } = this.#app;
    this.#subject = this.#subjectNow;
    this.#task.run(async (signal) => {
      this.#verdicts = await ask("review", { ...specOf(viewer.game), time_ms: REVIEW_MS }, signal);
      viewer.goTo(this.#verdicts.summary.deciding_step ?? 0);
      this.#app.render();
      byId("review-step").focus();
    });
  }

  /** Plays on against the computer: from before the step on show, if that was the player's fault. */
  async #tryAgain() {
    const { session, viewer } = this.#app;
    if (!this.isOpen) return;
    const { game, step } = viewer;
    const [judged, next] = [this.#judged, this.#verdicts.steps[step]];
    const own = [1, 2].find((player) => session.roleOf(player) === "you");
    const isRedone = !next || (judged?.loss && judged.player === (own ?? judged.player));
    const human = own ?? (isRedone ? judged : next).player;
    if (hasSavedSteps(game.game, "computer") && !(await confirmed("review.try_ask", "start")))
      return;
    this.#app.open(game.game, "computer", specOf(game, isRedone ? step - 1 : step), { human });
  }

  #summary() {
    const step = this.#verdicts.summary.deciding_step;
    if (!step) return t("review.undecided");
    const { player, proven } = this.#verdicts.steps[step - 1];
    return t(proven ? "review.decided" : "review.probably_decided", {
      step,
      player: playerName(player),
    });
  }

  #describe() {
    if (!this.#judged) return t("review.start");
    const {
      move,
      player,
      verdict,
      best,
      loss,
      proven,
      reason,
      best_reason: bestReason,
    } = this.#judged;
    const { game, step } = this.#app.viewer;
    const say = (key, values) => gameText(game.game, key, values);
    const made = t("review.made", { step, player: playerName(player), move });
    const better = [
      say("review.better", { best, loss }),
      bestReason === reason ? "" : say(`reason.${bestReason}`),
      proven ? "" : t("review.estimate"),
    ];
    const isUntrue = verdict !== "best" && reason === VIEWS.get(game.game).defaultReason;
    const why = isUntrue ? "" : say(`reason.${reason}`);
    const words = [made, t(`verdict.${verdict}`), why, ...(loss ? better : [])];
    return words.filter(Boolean).join(" ");
  }
}

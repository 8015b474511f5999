// Says what is slow or went wrong, and offers another try where that can help.

import { call } from "../api.js";
import { byId, onPress, setText, showButton } from "../dom.js";
import { t } from "../language.js";
import { storageProblem } from "../storage.js";
import { Task, sleep } from "../task.js";
import { errorText } from "../words.js";

const PROBE_MS = 3000;

export class ErrorPanel {
  #app;
  #probing;
  #dismissedStorageProblem = null;

  constructor(app) {
    this.#app = app;
    this.#probing = new Task(app.changed);
    onPress(byId("retry"), () => this.#retry(({ error }) => error.isTransient));
    onPress(byId("dismiss"), () => {
      const { session } = app;
      if (this.#failed === session.task && session.dismissFailure) session.dismissFailure();
      else this.#failed.cancel();
      app.changed();
    });
    onPress(byId("storage-close"), () => {
      this.#dismissedStorageProblem = storageProblem;
      app.changed();
    });
  }

  get #failed() {
    const { tasks, session, isLockedOut } = this.#app;
    // The overlay says why the computer does not answer.
    return tasks.find((task) => task.failure && !(isLockedOut && task === session.task));
  }

  render() {
    const { session, tasks } = this.#app;
    // With a board on show, the status line tells of the session's own delay.
    const isSlow = tasks.some((task) => task.reportsDelay && task.isSlow);
    byId("slow").hidden = byId("question").open || !(isSlow || (session.isSlow && !session.state));
    byId("storage").hidden = storageProblem === this.#dismissedStorageProblem;
    if (storageProblem) setText(byId("storage-warning"), t(`storage.${storageProblem}`));
    const error = this.#failed?.failure.error;
    byId("failure").hidden = !error;
    if (error?.code !== "unreachable") this.#probing.cancel();
    else if (!this.#probing.busy) this.#probing.run((signal) => this.#retryOnceReachable(signal));
    if (!error) return;
    setText(byId("failure-text"), errorText(error));
    showButton(byId("retry"), error.isTransient);
    showButton(byId("dismiss"), !(this.#failed === session.task && session.isStalled));
  }

  #retry(isWanted) {
    for (const { failure } of this.#app.tasks) if (failure && isWanted(failure)) failure.retry();
  }

  /** So that "can't be reached" does not stay up once it is false. */
  async #retryOnceReachable(signal) {
    await sleep(PROBE_MS, signal);
    await call("games", undefined, signal);
    this.#retry(({ error }) => error.code === "unreachable");
  }
}

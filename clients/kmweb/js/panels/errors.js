// Says what went wrong, and offers another try where that can help.

import { byId, onPress, setText, showButton, showText } from "../dom.js";
import { hasText, t } from "../language.js";
import { storageProblem } from "../storage.js";

export class ErrorPanel {
  #app;

  constructor(app) {
    this.#app = app;
    onPress(byId("retry"), () => this.#failed.failure.retry());
    onPress(byId("dismiss"), () => {
      this.#failed.cancel();
      app.changed();
    });
  }

  get #failed() {
    return this.#app.tasks.find((task) => task.failure);
  }

  render() {
    showText(byId("storage-warning"), storageProblem && t(`storage.${storageProblem}`));
    const error = this.#failed?.failure.error;
    byId("failure").hidden = !error;
    if (!error) return;
    const key = `error.${error.code}`;
    setText(byId("failure-text"), t(hasText(key) ? key : "error.other", { detail: error.message }));
    // A game that is waiting on the failed call would be stuck if that were merely dismissed.
    const { session } = this.#app;
    const needed = this.#failed === session.task && !(session.mode === "online" && session.state);
    showButton(byId("retry"), error.isTransient || needed);
    showButton(byId("dismiss"), !needed);
  }
}

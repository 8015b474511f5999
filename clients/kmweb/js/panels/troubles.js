// Says what went wrong, and offers another try where that can help.

import { byId, offer, onPress, setText, showText } from "../dom.js";
import { hasText, t } from "../language.js";
import { trouble } from "../storage.js";

export class Troubles {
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
    showText(byId("storage-warning"), trouble && t(`storage.${trouble}`));
    const error = this.#failed?.failure.error;
    byId("failure").hidden = !error;
    if (!error) return;
    const key = `error.${error.code}`;
    setText(byId("failure-text"), t(hasText(key) ? key : "error.other", { detail: error.message }));
    // A game that is waiting on the failed call would be stuck if that were merely dismissed.
    const { session } = this.#app;
    const needed = this.#failed === session.task && !(session.mode === "online" && session.state);
    offer(byId("retry"), error.passing || needed);
    offer(byId("dismiss"), !needed);
  }
}

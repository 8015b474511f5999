import { call } from "./api.js";
import { sleep } from "./task.js";

const TRIES_WHEN_BUSY = 4;

/** Asks the computer. A busy server says when to come back, and a player need not hear of that. */
export async function ask(operation, body, signal) {
  for (let tries = 1; ; tries++) {
    try {
      return await call(`ai/${operation}`, body, signal);
    } catch (error) {
      if (!error.retryMs || tries === TRIES_WHEN_BUSY) throw error;
      await sleep(error.retryMs * (1 + Math.random() / 2), signal);
    }
  }
}

import { ApiError } from "./api.js";

const SLOW_MS = 1000;

/** One piece of work at a time. Starting another cancels it, so a late reply changes nothing. */
export class Task {
  busy = false;
  /** The work has taken long enough for the player to be told. */
  isSlow = false;
  /** The last work's error, and a way to run it again. */
  failure = null;
  #running = null;
  #changed;

  /** With `reportsDelay`, the page says so when the work is slow. */
  constructor(changed, { reportsDelay = false } = {}) {
    this.reportsDelay = reportsDelay;
    this.#changed = changed;
  }

  /** The work is under way, or has failed in a way that another try may mend. */
  get isUnsettled() {
    return this.busy || Boolean(this.failure?.error.isTransient);
  }

  /** `work` takes an AbortSignal, and passes it to everything that it awaits. */
  async run(work, slowMs = SLOW_MS) {
    this.cancel();
    const { signal } = (this.#running = new AbortController());
    this.busy = true;
    this.#changed();
    const timer = setTimeout(() => {
      if (!signal.aborted) this.isSlow = true;
      this.#changed();
    }, slowMs);
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      this.failure = { error, retry: () => this.run(work, slowMs) };
    } finally {
      clearTimeout(timer);
      if (!signal.aborted) {
        this.busy = this.isSlow = false;
        this.#changed();
      }
    }
  }

  cancel() {
    this.#running?.abort();
    this.busy = this.isSlow = false;
    this.failure = null;
  }
}

export async function sleep(ms, signal) {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal.throwIfAborted();
}

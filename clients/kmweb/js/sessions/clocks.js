/** Both players' thinking time, or their time left. At most one clock runs. */
export class Clocks {
  countsDown = false;
  #times = [0, 0];
  #running = null;
  #since = 0;

  /** Milliseconds, for players 1 and 2. */
  read() {
    const change = Math.round(performance.now() - this.#since) * (this.countsDown ? -1 : 1);
    return this.#times.map((ms, index) =>
      index + 1 === this.#running ? Math.max(0, ms + change) : ms,
    );
  }

  /** Runs this player's clock, or nobody's, from the times so far or from those given. */
  run(player, times = this.read()) {
    this.#times = times;
    this.#running = player;
    this.#since = performance.now();
  }
}

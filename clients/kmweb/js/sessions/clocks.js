/** Both players' thinking time. At most one clock runs. */
export class Clocks {
  #spent = [0, 0];
  #running = null;
  #since = 0;

  /** Milliseconds, for players 1 and 2. */
  read() {
    const extra = Math.round(performance.now() - this.#since);
    return this.#spent.map((ms, index) => ms + (index + 1 === this.#running ? extra : 0));
  }

  /** Runs this player's clock, or nobody's, from the times so far or from those given. */
  run(player, spent = this.read()) {
    this.#spent = spent;
    this.#running = player;
    this.#since = performance.now();
  }
}

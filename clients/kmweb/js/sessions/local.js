// A game that is kept in this browser: two players on the device, or one against the computer.

import { ask } from "../ai.js";
import { ApiError, call, specOf } from "../api.js";
import { VIEWS } from "../games/index.js";
import { layoutOf } from "../server.js";
import { Task, sleep } from "../task.js";
import { Clocks } from "./clocks.js";
import { SaveSlot } from "./saves.js";

const SLOW_REPLY_MS = 4000; // well past the longest search

export class LocalGame {
  state = null;
  layout = null;
  level = "medium";
  /** If not null, the computer plays at this in place of its level. */
  strength = null;
  /** The person's side, against the computer. */
  human = 1;
  paused = false;
  clocks = new Clocks();
  #changed;
  #slot;
  #work = {}; // what the task is for: a person's `move`, or the computer's `reply`

  constructor(game, mode, changed) {
    this.game = game;
    this.mode = mode;
    this.task = new Task(changed);
    this.#changed = changed;
    this.#slot = new SaveSlot(game, mode);
  }

  /** A person's step that the server has yet to confirm. */
  get pending() {
    return this.task.isUnsettled ? this.#work.move : undefined;
  }

  get isSlow() {
    return this.task.isSlow;
  }

  /** Why no step can be made now, or null if one can. */
  get obstacle() {
    if (this.#isLoading) return "unconfirmed";
    if (!this.state?.turn || this.paused) return "not_playing";
    if (!this.#isHuman(this.state.turn)) return "not_your_turn";
    return this.pending ? "unconfirmed" : null;
  }

  /** Whether the game can't go on until the call that failed is made again. */
  get isStalled() {
    return Boolean(this.task.failure && (!this.state || this.#work.reply));
  }

  get canUndo() {
    return this.#hasMoveToUndo && !this.paused && !this.#isLoading;
  }

  get canPause() {
    return Boolean(this.state?.turn) && !this.#isLoading;
  }

  roleOf(player) {
    if (this.mode === "shared") return null;
    return player === this.human ? "you" : "computer";
  }

  /** Goes on with the saved game, or starts from `spec` in its place. */
  open(spec = null, settings = {}) {
    const saved = this.#slot.load();
    if (saved)
      Object.assign(this, { level: saved.level, strength: saved.strength, human: saved.human });
    if (spec || !saved) return this.restart(spec ?? {}, settings);
    this.paused = saved.paused;
    this.clocks.run(null, saved.clocks);
    this.#change(async (signal) => {
      try {
        return await this.#stateOf(saved.spec, signal);
      } catch (error) {
        if (!(error instanceof ApiError && error.status === 422)) throw error;
        this.#slot.quarantine();
        return this.#freshState({}, {}, signal);
      }
    });
  }

  close() {
    this.task.cancel();
    this.saveClocks();
  }

  saveClocks() {
    if (this.state && !this.#slot.isStale) this.#save();
  }

  /** Takes up the game from where another tab has left it, if one has played on. */
  catchUp() {
    if (this.#slot.isStale) this.open();
  }

  /** `settings` may have a new `human` or `strength`. */
  restart(spec, settings) {
    this.#change((signal) => this.#freshState(spec, settings, signal));
  }

  /** Gives up on the call that failed, and goes on from the position as it stands. */
  dismissFailure() {
    this.task.cancel();
    this.#commit();
  }

  play(move) {
    if (this.obstacle) return;
    const spec = this.#specAfter(move);
    this.#change((signal) => this.#stateOf(spec, signal), { move });
  }

  undo() {
    if (this.pending) return this.#change(() => this.state);
    if (!this.state.undo_to) return this.#change((signal) => this.#searchUndo(signal));
    const spec = specOf(this.state, this.#undoPoint);
    this.#change((signal) => this.#stateOf(spec, signal));
  }

  togglePause() {
    if (!this.pending) this.task.cancel();
    this.paused = !this.paused;
    this.#commit();
  }

  setOpponent({ level = this.level, strength = null }) {
    Object.assign(this, { level, strength });
    if (this.#work.reply) this.task.cancel();
    this.#commit();
  }

  /** Whether an undo, a new game or a save is on its way, which another action would cancel. */
  get #isLoading() {
    return this.task.busy && !this.#work.move && !this.#work.reply;
  }

  /** How many steps are left once a person's last move is undone; -1 if there is none. */
  get #undoPoint() {
    const points = this.state.undo_to.filter((_, index) => this.#isHuman(index + 1));
    return Math.max(-1, ...points.filter(Number.isInteger));
  }

  get #hasMoveToUndo() {
    return this.state?.undo_to ? this.#undoPoint >= 0 : this.state?.moves.length > 0;
  }

  /** For an older server, which sends no `undo_to`. A capture goes with its move. */
  async #searchUndo(signal) {
    const from = this.state;
    for (let steps = from.moves.length - 1; steps >= 0; steps--) {
      if (from.moves[steps].startsWith("x")) continue;
      const state = await this.#stateOf(specOf(from, steps), signal);
      if (this.#isHuman(state.turn)) return state;
    }
    return from;
  }

  #save() {
    const { state, level, strength, human, paused } = this;
    this.#slot.save({
      spec: specOf(state),
      level,
      strength,
      human,
      paused,
      clocks: this.clocks.read(),
    });
  }

  #isHuman(player) {
    return this.mode === "shared" || player === this.human;
  }

  #specAfter(move) {
    return { ...specOf(this.state), moves: [...this.state.moves, move] };
  }

  #stateOf(spec, signal) {
    return call("state", { ...spec, game: this.game }, signal);
  }

  async #freshState(spec, settings, signal) {
    const state = await this.#stateOf(spec, signal);
    await layoutOf(state, signal); // so that nothing can fail once the old game is let go
    Object.assign(this, settings, { paused: false });
    this.clocks.run(null, [0, 0]);
    return state;
  }

  /** The game changes only here, and only to a state that the server has confirmed. */
  #change(nextState, work = {}) {
    this.#work = work;
    this.task.run(async (signal) => {
      const state = await nextState(signal);
      this.layout = await layoutOf(state, signal);
      this.state = state;
      this.#commit();
    }, work.reply && SLOW_REPLY_MS);
  }

  #commit() {
    if (this.#slot.isStale) return this.open();
    const { turn } = this.state;
    this.clocks.run(this.paused ? null : turn);
    this.#save();
    this.#changed();
    if (turn && !this.#isHuman(turn) && !this.paused) {
      this.#change((signal) => this.#reply(signal), { reply: true });
    }
  }

  async #reply(signal) {
    const { level, strength } = this;
    const [{ move }] = await Promise.all([
      ask("move", { ...specOf(this.state), ...(strength ? { strength } : { level }) }, signal),
      sleep(VIEWS.get(this.game).stepMs, signal),
    ]);
    return this.#stateOf(this.#specAfter(move), signal);
  }
}

// A game that is kept in this browser: two players on the device, or one against the computer.

import { ask } from "../ai.js";
import { ApiError, call, layoutOf, specOf } from "../api.js";
import { VIEWS } from "../games/index.js";
import { load, quarantine, save } from "../storage.js";
import { Task, sleep } from "../task.js";
import { Clocks } from "./clocks.js";

const HUMAN = 1;
const COMPUTER = 2;
const LEVELS = ["easy", "medium", "hard"];

const isValid = ({ spec, level, paused, clocks }) =>
  Array.isArray(spec.moves) &&
  LEVELS.includes(level) &&
  typeof paused === "boolean" &&
  clocks.length === 2 &&
  clocks.every((ms) => Number.isFinite(ms) && ms >= 0);

/** Equal for two saves of the same game at the same point, whatever their clocks say. */
const fingerprint = (saved) => JSON.stringify([saved?.spec, saved?.level, saved?.paused]);

export const hasSavedSteps = (game, mode) =>
  load(`${game}.${mode}`, isValid)?.spec.moves.length > 0;

export class LocalGame {
  state = null;
  layout = null;
  level = "medium";
  paused = false;
  clocks = new Clocks();
  #changed;
  #saveName;
  #lastSaved; // the fingerprint of the save as this page last saw it
  #moving = false; // a person's step is on its way to the server

  constructor(game, mode, changed) {
    this.game = game;
    this.mode = mode;
    this.task = new Task(changed);
    this.#changed = changed;
    this.#saveName = `${game}.${mode}`;
  }

  get canMove() {
    return this.#isHuman(this.state?.turn) && !this.paused && !this.task.busy;
  }

  get canUndo() {
    return this.#hasMoveToUndo && !this.paused;
  }

  get canPause() {
    return Boolean(this.state?.turn);
  }

  roleOf(player) {
    if (this.mode === "shared") return null;
    return player === HUMAN ? "you" : "computer";
  }

  /** Goes on with the saved game, or starts from `spec` in its place. */
  open(spec = null) {
    const saved = load(this.#saveName, isValid);
    this.#lastSaved = fingerprint(saved);
    this.level = saved?.level ?? this.level;
    if (spec || !saved) return this.restart(spec ?? {});
    this.paused = saved.paused;
    this.clocks.run(null, saved.clocks);
    this.#change(async (signal) => {
      try {
        return await this.#stateOf(saved.spec, signal);
      } catch (error) {
        if (!(error instanceof ApiError && error.status === 422)) throw error;
        quarantine(this.#saveName);
        this.#lastSaved = fingerprint(null);
        return this.#freshState({}, signal);
      }
    });
  }

  close() {
    this.task.cancel();
    this.saveClocks();
  }

  saveClocks() {
    if (this.state && !this.#isStale()) this.#save();
  }

  /** Takes up the game from where another tab has left it, if one has played on. */
  catchUp() {
    if (this.#isStale()) this.open();
  }

  restart(spec) {
    this.#change((signal) => this.#freshState(spec, signal));
  }

  play(move) {
    if (!this.canMove) return;
    const spec = this.#specAfter(move);
    this.#change((signal) => this.#stateOf(spec, signal), { moving: true });
  }

  undo() {
    if (this.#isMoving) return this.#change(() => this.state);
    if (!this.state.undo_to) return this.#change((signal) => this.#searchUndo(signal));
    const spec = specOf(this.state, this.#undoPoint);
    this.#change((signal) => this.#stateOf(spec, signal));
  }

  togglePause() {
    if (!this.#isMoving) this.task.cancel();
    this.paused = !this.paused;
    this.#commit();
  }

  setLevel(level) {
    this.level = level;
    if (this.state.turn === COMPUTER) this.task.cancel();
    this.#commit();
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

  get #isMoving() {
    return this.#moving && this.task.busy;
  }

  #isStale() {
    const saved = load(this.#saveName, isValid);
    return saved && fingerprint(saved) !== this.#lastSaved;
  }

  #save() {
    const { state, level, paused } = this;
    const saved = { spec: specOf(state), level, paused, clocks: this.clocks.read() };
    this.#lastSaved = fingerprint(saved);
    save(this.#saveName, saved);
  }

  #isHuman(player) {
    return player === HUMAN || (player === COMPUTER && this.mode === "shared");
  }

  #specAfter(move) {
    return { ...specOf(this.state), moves: [...this.state.moves, move] };
  }

  #stateOf(spec, signal) {
    return call("state", { ...spec, game: this.game }, signal);
  }

  async #freshState(spec, signal) {
    const state = await this.#stateOf(spec, signal);
    await layoutOf(state, signal); // so that nothing can fail once the old game is let go
    this.paused = false;
    this.clocks.run(null, [0, 0]);
    return state;
  }

  /** The game changes only here, and only to a state that the server has confirmed. */
  #change(nextState, { moving = false } = {}) {
    this.#moving = moving;
    this.task.run(async (signal) => {
      const state = await nextState(signal);
      this.layout = await layoutOf(state, signal);
      this.state = state;
      this.#commit();
    });
  }

  #commit() {
    if (this.#isStale()) return this.open();
    const { turn } = this.state;
    this.clocks.run(this.paused ? null : turn);
    this.#save();
    this.#changed();
    if (turn && !this.#isHuman(turn) && !this.paused) this.#change((signal) => this.#reply(signal));
  }

  async #reply(signal) {
    const [{ move }] = await Promise.all([
      ask("move", { ...specOf(this.state), level: this.level }, signal),
      sleep(VIEWS.get(this.game).stepMs, signal),
    ]);
    return this.#stateOf(this.#specAfter(move), signal);
  }
}

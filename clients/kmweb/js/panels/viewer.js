// Shows an earlier position of the game, or of an earlier round, and leaves the game as it is.

import { call, specOf } from "../api.js";
import { byId, onPress, showButton } from "../dom.js";
import { t } from "../language.js";
import { stateOfRound } from "../sessions/rooms.js";
import { Task, sleep } from "../task.js";

const DEBOUNCE_MS = 40; // the steps that a dragged slider passes aren't fetched

async function stateAt(game, step, variation, signal) {
  await sleep(DEBOUNCE_MS, signal);
  const spec = specOf(game, variation.length ? step - 1 : step);
  return call("state", { ...spec, moves: [...spec.moves, ...variation] }, signal);
}

export class Viewer {
  /** The position on show, or null for the game's own. */
  state = null;
  /** How many of the game's steps lead to it. */
  step = 0;
  /** Steps that are shown in place of the last of those. */
  variation = [];
  /** The `number` and last `state` of the earlier round that is on show, if one is. */
  round = null;
  #app;
  #task;
  #shownStep = 0; // `step` runs ahead of this while a position is fetched
  #opened = null; // the `session`, and its `state` and `round`, when the viewer was last used

  constructor(app) {
    this.#app = app;
    this.tasks = [(this.#task = new Task(app.changed, { reportsDelay: true }))];
    onPress(byId("review-back"), () => this.goTo(this.step - 1));
    onPress(byId("review-forward"), () => this.goTo(this.step + 1));
    onPress(byId("review-close"), () => {
      this.close();
      app.render();
      byId("start-review").focus();
    });
  }

  get isOpen() {
    return Boolean(this.#opened);
  }

  get isBusy() {
    return this.#task.busy;
  }

  /** The last state of the game that is on show. */
  get game() {
    return this.round?.state ?? this.#app.session.state;
  }

  get caption() {
    if (!this.isOpen) return null;
    const steps = this.game.moves.length;
    const values = { step: this.state ? this.#shownStep : steps, steps, round: this.round?.number };
    return t(this.round ? "viewer.in_round" : "viewer.at", values);
  }

  goTo(step, variation = []) {
    const { session } = this.#app;
    const { game } = this;
    Object.assign(this, { step, variation });
    this.#opened = { session, state: session.state, round: session.room?.round };
    this.#task.run(async (signal) => {
      const isLast = step === game.moves.length && !variation.length;
      this.state = isLast ? game : await stateAt(game, step, variation, signal);
      this.#shownStep = step;
    });
  }

  openRound(number) {
    const { room } = this.#app.session;
    if (number === room.round) return this.close();
    this.#task.run(async (signal) => {
      this.round = { number, state: await stateOfRound(room, number, signal) };
      this.goTo(this.game.moves.length);
    });
  }

  close() {
    this.#task.cancel();
    this.state = this.round = this.#opened = null;
    this.#app.changed();
  }

  /** The game may go on meanwhile, but not be taken back, be replaced, or end unseen. */
  closeIfOutdated() {
    if (!this.#opened) return;
    const [was, { session }] = [this.#opened, this.#app];
    const isSameRound =
      session === was.session && session.state && session.room?.round === was.round;
    const goesOn = () =>
      was.state.moves.every((move, index) => move === session.state.moves[index]);
    const endsAsBefore = () => Boolean(was.state.result) === Boolean(session.state.result);
    if (!isSameRound || !(this.round ? endsAsBefore() : goesOn())) this.close();
  }

  render() {
    byId("stepper").hidden = !this.isOpen;
    showButton(byId("review-back"), true, this.step > 0);
    showButton(byId("review-forward"), true, this.step < this.game?.moves.length);
  }
}

// Who made each step of a game, and what it brought about. A state tells only of its last step.

import { call, specOf } from "../api.js";
import { Task } from "../task.js";

const startOf = (state) => JSON.stringify(state && [state.game, state.options, state.start]);

/** Runs of steps by one player, each with the number of the game's steps at its `end`. */
function turnsOf(steps) {
  const turns = [];
  steps.forEach((step, index) => {
    if (turns.at(-1)?.player !== step.player) turns.push({ player: step.player, steps: [] });
    turns.at(-1).steps.push(step);
    turns.at(-1).end = index + 1;
  });
  return turns;
}

export class History {
  #state = null;
  #steps = [];

  constructor(changed) {
    this.task = new Task(changed);
  }

  get turns() {
    return turnsOf(this.#steps);
  }

  /** The turn that led to a state, as far as it has gone. Its `player` is null until that is known. */
  lastTurnOf({ moves, events }) {
    if (!moves.length) return null;
    if (this.#stepsInCommon(moves) < moves.length) {
      return { player: null, steps: [{ move: moves.at(-1), events }], end: moves.length };
    }
    return turnsOf(this.#steps.slice(0, moves.length)).at(-1);
  }

  /** Keeps up with a game. Only a jump of several steps needs a call. */
  follow(state) {
    const before = this.#state;
    if (state === before) return;
    this.#state = state;
    const moves = state?.moves ?? [];
    const hasSameStart = startOf(state) === startOf(before);
    const kept = hasSameStart ? this.#stepsInCommon(moves) : 0;
    const isNextStep = hasSameStart && moves.length === kept + 1;
    this.#steps.length = kept;
    if (isNextStep && before.moves.length === kept && before.turn) {
      this.#steps.push({ move: moves[kept], player: before.turn, events: state.events });
    }
    if (this.#steps.length === moves.length) this.task.cancel();
    else this.task.run((signal) => this.#fetch(state, signal));
  }

  #stepsInCommon(moves) {
    const parting = moves.findIndex((move, index) => move !== this.#steps[index]?.move);
    return parting < 0 ? moves.length : parting;
  }

  async #fetch(state, signal) {
    try {
      this.#steps = (await call("history", specOf(state), signal)).steps;
    } catch (error) {
      if (error.code !== "not_found") throw error; // an older server's games go without a list
    }
  }
}

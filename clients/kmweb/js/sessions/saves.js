// The save of each game in each local mode.

import { load, quarantine, save } from "../storage.js";

export const LEVELS = ["easy", "medium", "hard"];
export const STRENGTHS = Array.from({ length: 20 }, (_, index) => index + 1);

const isValid = ({ spec, level, strength = null, human = 1, paused, clocks }) =>
  Array.isArray(spec.moves) &&
  LEVELS.includes(level) &&
  [null, ...STRENGTHS].includes(strength) &&
  [1, 2].includes(human) &&
  typeof paused === "boolean" &&
  clocks.length === 2 &&
  clocks.every((ms) => Number.isFinite(ms) && ms >= 0);

/** Equal for two saves of the same game at the same point, whatever their clocks say. */
const fingerprint = (saved) =>
  saved && JSON.stringify([saved.spec, saved.level, saved.strength, saved.human, saved.paused]);

export const hasSavedSteps = (game, mode) => new SaveSlot(game, mode).load()?.spec.moves.length > 0;

export class SaveSlot {
  #name;
  #lastSeen = null;

  constructor(game, mode) {
    this.#name = `${game}.${mode}`;
  }

  /** Whether another tab has saved since this one last looked. */
  get isStale() {
    const saved = this.#read();
    return Boolean(saved) && fingerprint(saved) !== this.#lastSeen;
  }

  load() {
    const saved = this.#read();
    this.#lastSeen = fingerprint(saved);
    return saved;
  }

  save(saved) {
    this.#lastSeen = fingerprint(saved);
    save(this.#name, saved);
  }

  quarantine() {
    quarantine(this.#name);
  }

  #read() {
    const saved = load(this.#name, isValid);
    return saved && { strength: null, human: 1, ...saved };
  }
}

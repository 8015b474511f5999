// A seat's requests for an undo, a draw or a rematch: when it may ask, and what came of them.

const ASK_AGAIN_MS = 10_000; // the server's limit, which a move lifts

export class Requests {
  /** How the last request ended, if the player neither saw to that nor can see it on the board. */
  outcome = null;
  /** The id of the last request that this page answered or withdrew. */
  answered = null;
  #tooSoon = new Map(); // by kind, the timer of the wait
  #changed;

  constructor(changed) {
    this.#changed = changed;
  }

  isTooSoon(kind) {
    return this.#tooSoon.has(kind);
  }

  /** Takes each change of the room. */
  follow(before, room) {
    const [old, { request }] = [before.request, room];
    if (room.version !== before.version) {
      this.outcome = null;
      for (const kind of this.#tooSoon.keys()) this.#allow(kind);
    }
    if (old?.id === request?.id || !room.you) return;
    this.outcome = old && !request && old.id !== this.answered ? outcomeOf(before, room) : null;
    if (request?.by === room.you) {
      const { kind } = request;
      this.#allow(kind);
      this.#tooSoon.set(
        kind,
        setTimeout(() => this.#allow(kind), ASK_AGAIN_MS),
      );
    }
  }

  #allow(kind) {
    clearTimeout(this.#tooSoon.get(kind));
    this.#tooSoon.delete(kind);
    this.#changed();
  }
}

function outcomeOf({ request: { kind, by }, version, round, state }, room) {
  const isOurs = by === room.you;
  if (room.version === version) return isOurs ? `declined_${kind}` : "withdrawn";
  const playedOn = room.round === round && room.state.moves.length > state.moves.length;
  if (!isOurs || !playedOn) return null;
  return state.turn === by ? "moved_on" : "played_on";
}

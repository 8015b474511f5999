// A game in a room on the server, played from a seat or watched.

import { ApiError, call, layoutOf, newIdempotencyKey } from "../api.js";
import { VIEWS } from "../games/index.js";
import { Task } from "../task.js";
import { Clocks } from "./clocks.js";
import { keepLastRoom, keepSeat, linkTo, seatIn } from "./seats.js";
import { RoomStream } from "./stream.js";

const JOIN_REFUSALS = ["room_full", "bad_invite", "not_found", "unknown_game"];
const ENDINGS_OFF_BOARD = ["resigned", "timeout", "abandoned", "agreed", "aborted"];

export class OnlineGame {
  mode = "online";
  id = null;
  room = null;
  layout = null;
  clocks = new Clocks();
  /** "lobby", "connecting", "live", "reconnecting", or the error code that shut us out. */
  link = "lobby";
  #seat = {};
  #stream = null;
  #changed;

  constructor(game, changed) {
    this.game = game;
    this.task = new Task(changed);
    this.#changed = changed;
  }

  get state() {
    return this.layout && this.room.state;
  }

  get paused() {
    return this.room?.status === "paused";
  }

  get isSeated() {
    return this.link === "live" && Boolean(this.room.you && this.layout);
  }

  get isWaitingForPlayer() {
    return this.room.require_presence && this.room.seats.some((seat) => !seat.connected);
  }

  get canMove() {
    if (!this.isSeated || this.task.busy || this.isWaitingForPlayer) return false;
    return this.room.status === "playing" && this.room.state.turn === this.room.you;
  }

  get canUndo() {
    if (!this.isSeated || this.paused || this.room.request) return false;
    const { moves, result, undo_to: undoTo } = this.room.state;
    if (ENDINGS_OFF_BOARD.includes(result?.reason)) return false;
    // An older server does not say who has a move to take back.
    return undoTo ? undoTo[this.room.you - 1] !== null : moves.length > 0;
  }

  get canResign() {
    return this.isSeated && ["playing", "paused"].includes(this.room.status);
  }

  get allowsPause() {
    return !this.room.clock || this.room.mode === "computer";
  }

  get canPause() {
    return this.canResign && this.allowsPause;
  }

  get inviteLink() {
    const wanted = this.#seat.invite && this.room.status === "waiting";
    return wanted ? linkTo(this.id, this.#seat.invite) : null;
  }

  roleOf(player) {
    const seat = this.room.seats[player - 1];
    if (player === this.room.you) return "you";
    if (!seat.taken) return "empty";
    return seat.connected ? null : "away";
  }

  create(options) {
    const body = { game: this.game, options, key: newIdempotencyKey() };
    this.task.run(async (signal) => {
      const { room, token, invite } = await call("rooms", body, signal);
      keepSeat(room.id, { token, invite });
      this.open(room.id);
    });
  }

  /** Returns to this browser's seat if it has one; else takes the invite's, or watches. */
  open(id, invite = null) {
    this.#stream?.close();
    Object.assign(this, { id, room: null, layout: null, link: "connecting" });
    this.#seat = seatIn(id);
    history.replaceState(null, "", linkTo(id, invite));
    this.task.run(async (signal) => {
      if (invite && !this.#seat.token && !(await this.#join(invite, signal))) return;
      history.replaceState(null, "", linkTo(id));
      this.#follow();
    });
  }

  close() {
    this.task.cancel();
    this.#stream?.close();
  }

  play(move) {
    if (this.canMove) this.#act("move", { move, version: this.room.version });
  }

  undo() {
    this.#act("undo", { version: this.room.version });
  }

  rematch() {
    this.#act("rematch", { version: this.room.version });
  }

  /** Gives up that round only: a rematch may have begun while the player was making sure. */
  resign(round) {
    if (round === this.room.round) this.#act("resign", { version: this.room.version });
  }

  togglePause() {
    this.#act(this.paused ? "resume" : "pause");
  }

  /** `answer` is "accept" or "decline". */
  answer(answer) {
    this.#act(answer, { request_id: this.room.request.id });
  }

  /** The round's record, with its names and result; or null if its steps must do instead. */
  async record(signal) {
    const { round, state } = this.room;
    try {
      return (await call(`${this.#path("record")}?round=${round}`, undefined, signal)).record;
    } catch (error) {
      // The room is gone, or its server is an older one. Steps can carry only a resignation.
      const reason = state.result?.reason;
      const needsRoom = ENDINGS_OFF_BOARD.includes(reason) && reason !== "resigned";
      if (error.code !== "not_found" || needsRoom) throw error;
      return null;
    }
  }

  #path(...action) {
    return ["rooms", encodeURIComponent(this.id), ...action].join("/");
  }

  async #join(invite, signal) {
    // The idempotency key is stored first: if the reply is lost, joining again gives the same seat.
    const key = this.#seat.key ?? newIdempotencyKey();
    keepSeat(this.id, (this.#seat = { key }));
    try {
      // A game that can't be shown must not use up the invite.
      const { state } = await call(this.#path(), undefined, signal);
      if (!VIEWS.has(state.game)) throw new ApiError({ code: "unknown_game" });
      const { token } = await call(this.#path("join"), { invite, key }, signal);
      keepSeat(this.id, (this.#seat = { token }));
      return true;
    } catch (error) {
      if (!(error instanceof ApiError && JOIN_REFUSALS.includes(error.code))) throw error;
      this.link = error.code;
      return false;
    }
  }

  #follow() {
    this.#stream = new RoomStream(this.id, this.#seat.token, {
      started: (room) => {
        if (!VIEWS.has(room.state.game)) {
          this.#stream.close();
          return this.#disconnect("unknown_game");
        }
        Object.assign(this, { game: room.state.game, link: "live" });
        if (room.you) keepLastRoom(this.game, this.id);
        this.#show(room);
        if (!this.layout) {
          this.task.run(async (signal) => (this.layout = await layoutOf(room.state, signal)));
        }
      },
      updated: (room) => this.#update(room),
      lost: () => this.#disconnect(this.room ? "reconnecting" : "connecting"),
      ended: (code) => {
        if (code === "bad_token") keepSeat(this.id, {});
        this.#disconnect(code);
      },
    });
  }

  #disconnect(link) {
    this.link = link;
    this.clocks.run(null);
    this.#changed();
  }

  #act(action, fields = {}) {
    if (this.task.busy) return;
    const body = { ...fields, key: newIdempotencyKey() };
    this.task.run(async (signal) => {
      this.#update(await call(this.#path(action), body, signal, this.#seat.token));
    });
  }

  /** A reply and the stream may overtake each other. */
  #update(room) {
    if (room.seq >= this.room.seq) this.#show(room);
  }

  #show(room) {
    // Whatever failed was about a game that has since moved on.
    if (this.layout && this.task.failure && room.version !== this.room.version) this.task.cancel();
    this.room = room;
    const ticking = room.status === "playing" && !this.isWaitingForPlayer;
    this.clocks.run(
      ticking ? room.state.turn : null,
      room.seats.map((seat) => seat.thinking_ms),
    );
    this.#changed();
  }
}

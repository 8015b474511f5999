// A game in a room on the server, played from a seat or watched.

import { call, newIdempotencyKey } from "../api.js";
import { VIEWS } from "../games/index.js";
import { layoutOf } from "../server.js";
import { Task } from "../task.js";
import { Clocks } from "./clocks.js";
import { seek, seekAgain } from "./pairing.js";
import { Requests } from "./requests.js";
import { ENDINGS_OFF_BOARD, join, roomPath, takeNewSeat } from "./rooms.js";
import { forgetSeat, keepLastRoom, linkTo, seatIn } from "./seats.js";
import { RoomStream } from "./stream.js";

/** Every action that takes effect changes this. */
const progressOf = ({ version, status, request }) => `${version} ${status} ${request?.id}`;

export class OnlineGame {
  mode = "online";
  id = null;
  room = null;
  layout = null;
  clocks = new Clocks();
  requests = null;
  /** "lobby", "connecting", "live", "reconnecting", or the error code that shut us out. */
  link = "lobby";
  #seat = {};
  #stream = null;
  #changed;
  #action = null; // the last one sent: the room as it was `before`, and the `move`, if it is one
  #shownAt = 0;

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

  get isWatching() {
    return Boolean(this.state) && !this.room.you;
  }

  get isWaitingForPlayer() {
    return this.room.require_presence && this.room.seats.some((seat) => !seat.connected);
  }

  get isInProgress() {
    return ["playing", "paused"].includes(this.room?.status);
  }

  get isStalled() {
    return Boolean(this.task.failure && this.id && !this.state);
  }

  get pending() {
    return this.#isUnconfirmed ? this.#action.move : undefined;
  }

  get isSlow() {
    return this.task.isSlow && (!this.#action || this.#isUnconfirmed);
  }

  /** Why no step can be made now, or null if one can. */
  get obstacle() {
    if (this.link !== "live" || !this.state) return "offline";
    if (!this.room.you) return "watching";
    if (this.#isUnconfirmed) return "unconfirmed";
    if (this.state.result || this.paused) return "not_playing";
    if (this.room.status === "waiting" || this.isWaitingForPlayer) return "no_opponent";
    return this.state.turn === this.room.you ? null : "not_your_turn";
  }

  get canAct() {
    return !["offline", "watching", "unconfirmed"].includes(this.obstacle);
  }

  get canUndo() {
    if (!this.canAsk("undo") || this.paused) return false;
    const { moves, result, undo_to: undoTo } = this.room.state;
    if (ENDINGS_OFF_BOARD.includes(result?.reason)) return false;
    // An older server does not say who has a move to take back.
    return undoTo ? undoTo[this.room.you - 1] !== null : moves.length > 0;
  }

  get canResign() {
    return this.canAct && this.isInProgress;
  }

  get allowsPause() {
    return !this.room.clock || this.room.mode === "computer";
  }

  get canPause() {
    return this.canResign && this.allowsPause;
  }

  /** How long until the game can be claimed, or null if the opponent has not left a timed one. */
  get msToClaim() {
    if (this.link !== "live" || !this.room.claim_at || !this.room.you) return null;
    if (this.roleOf(3 - this.room.you) !== "away") return null;
    const ms = Date.parse(this.room.claim_at) - Date.parse(this.room.now);
    return Math.max(0, ms - (performance.now() - this.#shownAt));
  }

  get inviteLink() {
    return this.#seat.invite ? linkTo(this.id, this.#seat.invite) : null;
  }

  canAsk(kind) {
    return this.canAct && !this.room.request && !this.requests.isTooSoon(kind);
  }

  roleOf(player) {
    const seat = this.room.seats[player - 1];
    if (player === this.room.you) return "you";
    if (!seat.taken) return "empty";
    return seat.connected ? null : "away";
  }

  /** `fields` are those of room.create. */
  create(fields) {
    this.#enter((signal) => takeNewSeat("rooms", { game: this.game, ...fields }, signal));
  }

  /** `terms` are the `options` and the `clock`. */
  playStranger(terms) {
    this.#enter((signal) => seek({ game: this.game, ...terms }, signal));
  }

  /** Returns to this browser's seat if it has one; else takes the free one if asked, or watches. */
  open(id, { invite = null, wantsSeat = Boolean(invite), isNew = false } = {}) {
    this.#stream?.close();
    this.#action = null;
    this.requests = new Requests(this.#changed);
    Object.assign(this, { id, room: null, layout: null, link: "connecting" });
    history.replaceState(null, "", linkTo(id, invite));
    this.task.run(async (signal) => {
      const { token, uninvited, seeking } = seatIn(id);
      const other = seeking && !isNew && (await seekAgain(id, signal));
      if (other) return this.open(other, { isNew: true });
      const refusal = !token && (wantsSeat || uninvited) && (await join(id, invite, signal));
      if (refusal) return this.#disconnect(refusal);
      this.#seat = seatIn(id);
      history.replaceState(null, "", linkTo(id));
      this.#follow();
    });
  }

  close() {
    this.task.cancel();
    this.#stream?.close();
  }

  play(move) {
    if (!this.obstacle) this.act("move", { move });
  }

  undo() {
    this.act("undo");
  }

  togglePause() {
    this.#send(this.paused ? "resume" : "pause");
  }

  /** An action on the game as it stands now. */
  act(action, fields = {}) {
    this.#send(action, { ...fields, version: this.room.version });
  }

  /** `answer` is "accept" or "decline". */
  answer(answer) {
    this.requests.answered = this.room.request.id;
    this.#send(answer, { request_id: this.room.request.id });
  }

  rename(name) {
    this.#send("join", { name }, ({ room }) => this.#update(room));
  }

  cancel(done) {
    this.#send("cancel", {}, () => {
      forgetSeat(this.id);
      done();
    });
  }

  #enter(takeSeat) {
    this.#action = null;
    this.task.run(async (signal) => this.open(await takeSeat(signal), { isNew: true }));
  }

  /** An action's reply may be lost, so the stream can confirm it too. A step waits for its retry. */
  get #isUnconfirmed() {
    const isUnderWay = this.#action?.move ? this.task.isUnsettled : this.task.busy;
    const before = isUnderWay && this.#action?.before;
    return Boolean(before) && progressOf(before) === progressOf(this.room);
  }

  #send(action, fields = {}, done = (room) => this.#update(room)) {
    if (!this.canAct) return;
    const body = { ...fields, key: newIdempotencyKey() };
    this.#action = { before: this.room, move: fields.move };
    this.task.run(async (signal) => {
      done(await call(roomPath(this.id, action), body, signal, this.#seat.token));
    });
  }

  #follow() {
    this.#stream = new RoomStream(this.id, this.#seat.token, {
      started: (room) => {
        if (!VIEWS.has(room.state.game)) {
          this.#stream.close();
          return this.#disconnect("unknown_game");
        }
        const isBack = this.link === "reconnecting";
        if (isBack && room.status === "waiting" && this.#seat.seeking) return this.open(this.id);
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
        if (code === "bad_token") forgetSeat(this.id);
        if (code === "replaced") this.task.cancel();
        this.#disconnect(code);
      },
    });
  }

  #disconnect(link) {
    this.link = link;
    // The server runs a timed game's clock whether or not we can see it.
    if (!this.clocks.countsDown || link === "not_found") this.clocks.run(null);
    this.#changed();
  }

  /** A reply and the stream may overtake each other. */
  #update(room) {
    if (room.seq >= this.room.seq) this.#show(room);
  }

  #show(room) {
    const before = this.room;
    this.room = room;
    this.#shownAt = performance.now();
    if (before) this.requests.follow(before, room);
    if (this.#action && progressOf(room) !== progressOf(before)) this.#settleAction(before);
    const ticking = room.status === "playing" && !this.isWaitingForPlayer;
    this.clocks.countsDown = Boolean(room.clock);
    this.clocks.run(
      ticking ? room.state.turn : null,
      room.seats.map((seat) => seat.clock_ms ?? seat.thinking_ms),
    );
    this.#changed();
  }

  /** The room has moved on, perhaps by an action whose reply is late or lost. */
  #settleAction(last) {
    const { before, move } = this.#action;
    const { failure } = this.task;
    const isMade = move && this.room.state.moves[before.state.moves.length] === move;
    // A refusal may overtake the change that caused it, so it stays up until the next one.
    const isOutdated = failure && progressOf(last) !== progressOf(before);
    if (isMade || isOutdated) this.task.cancel();
    // With its idempotency key, a retry finds out what became of the action.
    else if (failure?.error.isTransient) failure.retry();
  }
}

// Follows a room over the WebSocket, and reconnects for as long as that can help.

import { API, ApiError } from "../api.js";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const HEARTBEAT_MS = 10_000; // a browser can't see pings, so it makes a call to notice a dead link
const ENDINGS = { "room.replaced": "replaced", "room.expired": "not_found" };

export class RoomStream {
  #params;
  #listener;
  #socket = null;
  #timer = null;
  #retryMs = FIRST_RETRY_MS;

  /** The listener has `started(room)`, `updated(room)`, `lost()` and `ended(code)`. */
  constructor(id, token, listener) {
    this.#params = { id, token };
    this.#listener = listener;
    this.#connect();
  }

  close() {
    clearTimeout(this.#timer);
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
  }

  #connect() {
    this.#socket = new WebSocket(`${API.replace(/^http/, "ws")}/ws`);
    this.#socket.onopen = () => this.#send("room.subscribe", this.#params);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#reconnect();
    this.#after(HEARTBEAT_MS, () => this.#reconnect());
  }

  #reconnect() {
    this.close();
    this.#listener.lost();
    // Jitter keeps a restarted server's clients from all returning at once.
    this.#after(this.#retryMs * (0.5 + Math.random()), () => this.#connect());
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }

  #receive({ id, result, error, method, params }) {
    this.#after(HEARTBEAT_MS, () => {
      this.#send("games.list", {});
      this.#after(HEARTBEAT_MS, () => this.#reconnect());
    });
    if (method === "room.updated") this.#listener.updated(params);
    else if (method in ENDINGS) this.#end(ENDINGS[method]);
    else if (id === "room.subscribe" && error) this.#refused(new ApiError(error.data));
    else if (id === "room.subscribe") {
      // With `resume`, a reconnect never takes the seat back from a newer tab.
      this.#params.resume = result.connection;
      this.#retryMs = FIRST_RETRY_MS;
      this.#listener.started(result.room);
    }
  }

  #refused(error) {
    if (error.isTransient && error.code !== "room_unreadable") this.#reconnect();
    else this.#end(error.code);
  }

  #end(code) {
    this.close();
    this.#listener.ended(code);
  }

  #send(method, params) {
    this.#socket.send(JSON.stringify({ jsonrpc: "2.0", id: method, method, params }));
  }

  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}

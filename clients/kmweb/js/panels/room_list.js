// The lobby's lists: public rooms to join or to watch, and this browser's own.

import { call } from "../api.js";
import { byId, html, onPress, set, setText, showButton, showText } from "../dom.js";
import { VIEWS } from "../games/index.js";
import { playerName, t } from "../language.js";
import { listedRooms, roomPath } from "../sessions/rooms.js";
import { forgetSeat, ownRooms, seatIn } from "../sessions/seats.js";
import { Task, sleep } from "../task.js";
import { clockText, dateText } from "../words.js";

const REFRESH_MS = 3000;

export class RoomList {
  #app;
  #kind = null;
  #isLoaded = false;
  /** By id, the `element`, the `room` once it is known, and whether it `isGone`. */
  #rows = new Map();

  constructor(app) {
    this.#app = app;
    this.task = new Task(app.changed);
    for (const tab of byId("lists").children) onPress(tab, () => this.open(tab.dataset.list));
  }

  open(kind = ownRooms().length ? "own" : "waiting") {
    this.#kind = kind;
    this.#isLoaded = kind === "own";
    this.#rows.clear();
    byId("rooms").replaceChildren();
    this.task.run((signal) =>
      kind === "own" ? this.#loadOwn(signal) : this.#followPublic(signal),
    );
  }

  close() {
    this.task.cancel();
  }

  render() {
    for (const tab of byId("lists").children)
      set(tab, { "aria-pressed": tab.dataset.list === this.#kind });
    showText(
      byId("no-rooms"),
      this.#isLoaded && !this.#rows.size ? t(`lobby.no_${this.#kind}`) : null,
    );
    for (const [id, { element, room, isGone }] of this.#rows) {
      const [players, details] = element.querySelectorAll("p");
      const { token, at } = seatIn(id);
      const isOwn = Boolean(token);
      const title = room ? playersText(room) : t(isGone ? "lobby.expired" : "link.connecting");
      setText(players, isOwn && at ? `${title} · ${dateText(at)}` : title);
      setText(details, room ? detailsText(room, isOwn) : "");
      const action = isOwn ? "return" : this.#kind === "waiting" ? "join" : "watch";
      setText(
        element.lastChild,
        t(`lobby.${isGone ? (this.#kind === "own" ? "remove" : "gone") : action}`),
      );
      showButton(element.lastChild, true, !isGone || (isOwn && this.#kind === "own"));
    }
  }

  async #loadOwn(signal) {
    for (const [id, row] of ownRooms().map((id) => [id, this.#rowOf(id)])) {
      try {
        const room = await call(roomPath(id), undefined, signal);
        if (VIEWS.has(room.state.game)) row.room = { ...room.state, ...room };
      } catch (error) {
        if (error.code !== "not_found" && error.code !== "room_unreadable") throw error;
        row.isGone = error.code === "not_found";
      }
      this.#app.changed();
    }
  }

  /** New rooms go to the end, and those that have gone stay, so that no row moves under a finger. */
  async #followPublic(signal) {
    for (; ; await sleep(REFRESH_MS, signal)) {
      if (document.hidden) continue;
      const rooms = await listedRooms({ status: this.#kind }, signal);
      for (const row of this.#rows.values()) row.isGone = true;
      for (const room of rooms.filter(({ game }) => VIEWS.has(game))) {
        Object.assign(this.#rowOf(room.id), { room, isGone: false });
      }
      this.#isLoaded = true;
      this.#app.changed();
    }
  }

  #rowOf(id) {
    if (!this.#rows.has(id)) {
      const button = html("button");
      const element = html(
        "li",
        {},
        html("div", {}, html("p"), html("p", { class: "small" })),
        button,
      );
      this.#rows.set(id, { element: byId("rooms").appendChild(element) });
      onPress(button, () => {
        if (!this.#rows.get(id).isGone)
          return this.#app.session.open(id, { wantsSeat: this.#kind === "waiting" });
        forgetSeat(id);
        this.#app.changed();
      });
    }
    return this.#rows.get(id);
  }
}

function playersText({ seats }) {
  // Unicode's isolates do in plain text what `bdi` does in HTML.
  const names = seats.map(({ name }, index) =>
    name ? `\u2068${name}\u2069` : playerName(index + 1),
  );
  return names.filter((_, index) => seats[index].taken).join(" – ");
}

function detailsText({ game, options, clock, status, turn, custom_start: isCustom }, isOwn) {
  const { describeOptions } = VIEWS.get(game);
  const parts = [
    isOwn && t(`lobby.status_${status}`, { player: turn && playerName(turn) }),
    describeOptions(options) || t(`${game}.title`),
    clockText(clock),
    isCustom && t("lobby.custom_start"),
  ];
  return parts.filter(Boolean).join(" · ");
}

// The rooms that this browser has entered. Secrets are kept for each server apart, so that a
// link which names another server never sends it a token.

import { API } from "../api.js";
import { load, save } from "../storage.js";

const isText = (value) => value === undefined || typeof value === "string";

/** What is known of a room: the seat's `token`, the host's `invite`, and the join's `key`. */
export function seatIn(id) {
  return (
    load(`seat.${API}.${id}`, (seat) => [seat.token, seat.invite, seat.key].every(isText)) ?? {}
  );
}

export function keepSeat(id, seat) {
  save(`seat.${API}.${id}`, seat);
}

export function lastRoom(game) {
  return load(`${game}.online.${API}`, ({ id }) => isText(id))?.id;
}

export function keepLastRoom(game, id) {
  save(`${game}.online.${API}`, { id });
}

export function linkTo(id, invite) {
  const link = new URL(location.href);
  link.hash = new URLSearchParams(invite ? { room: id, invite } : { room: id });
  return link.href;
}

export function linkedRoom() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return fragment.get("room") ? { id: fragment.get("room"), invite: fragment.get("invite") } : null;
}

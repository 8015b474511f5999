// The rooms that this browser has entered. Secrets are kept for each server apart, so that a
// link which names another server never sends it a token.

import { API } from "../api.js";
import { load, namesUnder, remove, save } from "../storage.js";

const SEATS = `seat.${API}.`;

const isText = (value) => value === undefined || typeof value === "string";

/** The `token`, a host's `invite` and whether it is `seeking`; or a join's `key` and `name`. */
export function seatIn(id) {
  return load(SEATS + id, (seat) => [seat.token, seat.invite, seat.key].every(isText)) ?? {};
}

export function keepSeat(id, seat) {
  save(SEATS + id, { ...seat, at: Date.now() });
}

export const hasSeat = (id) => Boolean(seatIn(id).token);

export const forgetSeat = (id) => remove(SEATS + id);

/** The ids of the rooms in which this browser has a seat, the newest first. */
export function ownRooms() {
  const seats = namesUnder(SEATS).map((id) => ({ at: 0, ...seatIn(id), id }));
  return seats
    .filter(({ token }) => token)
    .sort((one, other) => other.at - one.at)
    .map(({ id }) => id);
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

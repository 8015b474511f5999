// The calls about a room that need no seat in it, and those that get one.

import { ApiError, call, newIdempotencyKey } from "../api.js";
import { VIEWS } from "../games/index.js";
import { preferences } from "../preferences.js";
import { forgetSeat, hasSeat, keepSeat, seatIn } from "./seats.js";

const JOIN_REFUSALS = ["room_full", "bad_invite", "not_found", "unknown_game"];
const LOBBY_PAGE = 100; // the most that the server gives

export const ENDINGS_OFF_BOARD = ["resigned", "timeout", "abandoned", "agreed", "aborted"];

export const roomPath = (id, ...action) => ["rooms", encodeURIComponent(id), ...action].join("/");

export const ownName = () => preferences.name || null;

/** The lobby's first page. `filter` may have a `game` and a `status`. */
export async function listedRooms(filter, signal) {
  const query = new URLSearchParams({ ...filter, limit: LOBBY_PAGE });
  return (await call(`lobby?${query}`, undefined, signal)).rooms;
}

/** By request, the idempotency key of each that had no answer: asking again gives the same seat. */
const unanswered = new Map();

/** `path` is that of room.create or of lobby.match. Gives the room's id. */
export async function takeNewSeat(path, fields, signal) {
  const body = { name: ownName(), ...fields };
  const request = JSON.stringify([path, body]);
  if (!unanswered.has(request)) unanswered.set(request, newIdempotencyKey());
  const { room, token, invite } = await call(
    path,
    { ...body, key: unanswered.get(request) },
    signal,
  );
  unanswered.delete(request);
  keepSeat(room.id, { token, invite: invite ?? undefined });
  return room.id;
}

/** A public room needs no invite. Gives null, or the code with which the seat was refused. */
export async function join(id, invite, signal) {
  // The idempotency key is stored first: if the reply is lost, joining again gives the same seat.
  const begun = seatIn(id);
  const { key, name } = begun.key ? begun : { key: newIdempotencyKey(), name: ownName() };
  keepSeat(id, { key, name, uninvited: !invite });
  try {
    // A game that can't be shown must not use up the invite.
    const { state } = await call(roomPath(id), undefined, signal);
    if (!VIEWS.has(state.game)) throw new ApiError({ code: "unknown_game" });
    const { token } = await call(roomPath(id, "join"), { invite, key, name }, signal);
    keepSeat(id, { token });
    return null;
  } catch (error) {
    if (!JOIN_REFUSALS.includes(error.code)) throw error;
    if (!hasSeat(id)) forgetSeat(id);
    return error.code;
  }
}

export async function recordOfRound(id, round, signal) {
  return (await call(`${roomPath(id, "record")}?round=${round}`, undefined, signal)).record;
}

export const tagOf = (record, name) => record.match(new RegExp(`^\\[${name} "(.*)"\\]$`, "m"))?.[1];

/** A round's last state. Reading a record drops an ending off the board, so that is put back. */
export async function stateOfRound({ id, state: { game } }, round, signal) {
  const record = await recordOfRound(id, round, signal);
  const state = await call("state", { game, record }, signal);
  const reason = tagOf(record, "Termination");
  if (!reason) return state;
  const winner = { "1-0": 1, "0-1": 2 }[tagOf(record, "Result")] ?? null;
  return { ...state, turn: null, legal: [], result: { winner, reason } };
}

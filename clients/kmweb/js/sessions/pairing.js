// Playing a stranger. The server pairs a caller with a waiting host, but it does not know that two
// tabs are one player, and never pairs two hosts who both wait.

import { call } from "../api.js";
import { VIEWS } from "../games/index.js";
import { listedRooms, roomPath, takeNewSeat } from "./rooms.js";
import { forgetSeat, hasSeat, keepSeat, seatIn } from "./seats.js";

const agrees = (listed, wanted) => Object.keys(wanted).every((key) => listed[key] === wanted[key]);

/** The ids of the rooms whose hosts wait on these terms. */
async function waitingRooms({ game, options, clock }, signal) {
  const rooms = await listedRooms({ game }, signal);
  // The server leaves out an option, such as the opening, that is at its default.
  const whole = (some) => ({ ...VIEWS.get(game).options, ...some });
  const fits = (room) =>
    !room.custom_start && agrees(whole(room.options), whole(options)) && agrees(room.clock, clock);
  return rooms.filter(fits).map(({ id }) => id);
}

async function match(terms, signal) {
  const id = await takeNewSeat("lobby/match", terms, signal);
  keepSeat(id, { ...seatIn(id), seeking: true });
  return id;
}

/** Gives a room's id: that in which another tab waits already, or else the server's choice. */
export async function seek(terms, signal) {
  return (await waitingRooms(terms, signal)).find(hasSeat) ?? match(terms, signal);
}

/** Gives up a waiting room for a stranger who came while its host was away. Gives the id, or null. */
export async function seekAgain(id, signal) {
  try {
    const { status, state, clock } = await call(roomPath(id), undefined, signal);
    const terms = { game: state.game, options: state.options, clock };
    if (status !== "waiting" || (await waitingRooms(terms, signal)).every(hasSeat)) return null;
    await call(roomPath(id, "cancel"), {}, signal, seatIn(id).token);
    forgetSeat(id);
    return await match(terms, signal);
  } catch (error) {
    // Someone has just joined the room, or it is gone: its stream tells which.
    if (error.status >= 400 && !error.isTransient) return null;
    throw error;
  }
}

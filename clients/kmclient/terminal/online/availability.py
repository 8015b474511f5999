"""What a seat can do as its room stands. The server decides: this is for help, and for waiting."""

from kmclient import Room
from kmclient.rooms import Request
from kmclient.terminal.errors import KmError
from kmclient.terminal.views.words import ENDINGS


def can_succeed(room: Room, command: str) -> bool:
    is_on, request = room.status in ("playing", "paused"), room.request
    return {
        "undo": room.status in ("playing", "finished") and not ending_off_board(room),
        "draw": is_on,
        "accept": bool(request and request.by != room.you),
        "decline": bool(request),
        "pause": room.status == "playing" and (not room.clock or room.mode == "computer"),
        "resume": room.status == "paused",
        "resign": is_on,
        "claim": bool(room.claim_at),
        "cancel": room.status == "waiting" or room.mode == "computer",
        "replay": bool(room.state.moves) or room.round > 1,
        "review": room.status == "finished",
        "hint": False,
    }.get(command, True)


def can_take_step(room: Room, *, has_paused: bool) -> bool:
    """Whether waiting longer would not help a step: it can be made now, or never."""
    if room.status == "paused":
        return has_paused
    if room.status != "playing":
        return room.status == "finished"
    both_present = all(seat.connected for seat in room.seats) or not room.require_presence
    return room.state.turn == room.you and both_present


def needs_our_presence(room: Room) -> bool:
    is_on = room.status == "playing" and all(seat.connected for seat in room.seats)
    return is_on and room.require_presence and room.state.turn != room.you


def open_request(room: Room) -> Request:
    if room.request is None:
        raise KmError("nothing has been asked", "no_request")
    return room.request


def ending_off_board(room: Room) -> str | None:
    result = room.state.result
    return result.reason if result and result.reason in ENDINGS else None

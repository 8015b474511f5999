"""Saved seats, so that a link leads back to the seat that it led to before."""

import os
from hashlib import sha256

from kmclient import ApiError, Client, Link, Seat
from kmclient.games import Player
from kmclient.retries import new_idempotency_key
from kmclient.terminal.errors import Exit, KmError, usage_error
from kmclient.terminal.screen import Screen
from kmclient.terminal.storage import StoredFile, Versioned, home

_NAME_LENGTH = 32


class SavedSeat(Versioned, omit_defaults=True):
    """A guest's `key` and `name` are saved before joining, so that a lost answer loses no seat."""

    server: str
    room: str
    invite: str | None
    key: str | None
    token: str | None
    name: str | None = None
    player: Player | None = None  # to look it up with the token would mark the seat as present


class NoSeatError(KmError):
    """Both seats are taken, and not from here."""

    def __init__(self, problem: str, code: str) -> None:
        lost = f"no seat of it is saved in {home()}"
        super().__init__(f"{problem}, and {lost}; km watch follows its game", code, Exit.ROOM)


def name_or_default(name: str | None) -> str | None:
    """For a new seat. An empty name is none, whatever KM_NAME says."""
    return _as_text(os.environ.get("KM_NAME") if name is None else name)


def seat_file(link: Link, role: str) -> StoredFile[SavedSeat]:
    # The server is part of the name, so no link can have a token sent to another one.
    place = f"{link.server} {link.room_id}".encode(errors="replace")
    return StoredFile(f"seats/{sha256(place).hexdigest()[:_NAME_LENGTH]}-{role}.json", SavedSeat)


def keep_new_seat(client: Client, seat: Seat) -> Link:
    """For a seat that came with making a room, or with a match."""
    link = Link(client.url, seat.room.id, seat.invite)
    file = seat_file(link, "host" if seat.room.status == "waiting" else "guest")
    _keep(file, link, seat)
    return link


def take_seat(
    client: Client, link: Link, name: str | None, file: StoredFile[SavedSeat] | None = None
) -> tuple[Seat, Link]:
    """The seat that the link leads to, or that in `file`; and the link with any known invite."""
    file = file or _choose_file(client, link)
    saved = file.read()
    if saved and saved.token:
        seat = client.join(link.room_id, token=saved.token, name=_as_text(name))
        link = Link(link.server, link.room_id, saved.invite)
    else:
        seat = _take_free_seat(client, link, name, file)
    _keep(file, link, seat)
    return seat, link


def cancel_room(screen: Screen, seat: Seat, link: Link) -> None:
    try:
        seat.cancel()
    except ApiError as error:
        if error.code != "not_allowed":
            raise
        back = Link(link.server, link.room_id)
        raise KmError(
            f"an opponent has just joined; to play: km join '{back}'", error.code
        ) from None
    seat_file(link, "host").delete()
    screen.emit("cancelled", room=link.room_id)
    screen.say("The room is cancelled.")


def _as_text(name: str | None) -> str | None:
    """The server judges a name, but bytes that are no text can't even be sent."""
    try:
        return name.encode().decode() if name else None
    except UnicodeEncodeError:
        raise usage_error("the name is not text in this terminal's encoding") from None


def _take_free_seat(
    client: Client, link: Link, name: str | None, file: StoredFile[SavedSeat]
) -> Seat:
    room = client.room(link.room_id)  # an unknown game fails here, before it uses up the invite
    is_free = room.status == "waiting"
    if not (link.invite or room.public):
        if not is_free:
            raise NoSeatError("the link has no invite, the room is full", "bad_invite")
        advice = "put the host's whole link in quotes, or follow the game with km watch"
        raise KmError(f"the link has no invite: {advice}", "bad_invite", Exit.ROOM)
    tried = file.read()
    if not tried or tried.invite != link.invite:
        tried = SavedSeat(link.server, link.room_id, link.invite, None, None, format=1)
    if is_free or not tried.key:  # or else an earlier try may have the seat, and is repeated whole
        tried.key, tried.name = tried.key or new_idempotency_key(), name_or_default(name)
        file.write(tried)
    try:
        return client.join(link.room_id, link.invite, name=tried.name, key=tried.key)
    except ApiError as error:
        if error.code != "room_full":
            raise
        raise NoSeatError("the room is full", error.code) from None


def _keep(file: StoredFile[SavedSeat], link: Link, seat: Seat) -> None:
    secrets = link.invite, None, seat.token
    file.write(SavedSeat(link.server, link.room_id, *secrets, player=seat.player, format=1))
    file.hold()


def _choose_file(client: Client, link: Link) -> StoredFile[SavedSeat]:
    """One's own seat. While a host sits at another terminal here, an invite means the other."""
    host, guest = seat_file(link, "host"), seat_file(link, "guest")
    if not host.read():
        return guest
    if not host.is_held():
        return host
    joined = guest.read()
    if joined and joined.token:
        return guest
    room = client.room(link.room_id)
    return guest if (link.invite or room.public) and room.status == "waiting" else host

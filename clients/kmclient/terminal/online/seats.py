"""Saved seats, so that a link leads back to the seat that it led to before."""

import os
from hashlib import sha256

from kmclient import ApiError, Client, Link, Seat
from kmclient.games import Player
from kmclient.retries import new_idempotency_key
from kmclient.terminal.errors import Exit, KmError
from kmclient.terminal.screen import Screen
from kmclient.terminal.storage import StoredFile, Versioned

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


def name_or_default(name: str | None) -> str | None:
    """For a new seat. An empty name is none, whatever KM_NAME says."""
    return (os.environ.get("KM_NAME") if name is None else name) or None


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
        seat = client.join(link.room_id, token=saved.token, name=name or None)
        link = Link(link.server, link.room_id, saved.invite)
    else:
        room = client.room(link.room_id)  # an unknown game fails here, before it uses up the invite
        if not (link.invite or room.public):
            problem = "the link has no invite: put it in quotes, or follow the game with km watch"
            raise KmError(problem, "bad_invite", Exit.ROOM)
        # While the seat is free, no earlier try took it, and its name need not be repeated.
        if not saved or saved.invite != link.invite or room.status == "waiting":
            key = (saved and saved.invite == link.invite and saved.key) or new_idempotency_key()
            name = name_or_default(name)
            saved = SavedSeat(link.server, link.room_id, link.invite, key, None, name, format=1)
            file.write(saved)
        seat = client.join(link.room_id, link.invite, name=saved.name, key=saved.key)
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

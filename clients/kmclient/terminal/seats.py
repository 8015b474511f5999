"""Saved seats, so that a link leads back to the seat that it led to before."""

from hashlib import sha256

from kmclient import Client, Link, Seat
from kmclient.retries import new_idempotency_key
from kmclient.terminal.errors import Exit, KmError
from kmclient.terminal.storage import FORMAT, StoredFile, Versioned

_NAME_LENGTH = 32


class SavedSeat(Versioned):
    """A guest's idempotency `key` is saved before joining, so that a lost answer loses no seat."""

    server: str
    room: str
    invite: str | None
    key: str | None
    token: str | None


def seat_file(link: Link, role: str) -> StoredFile[SavedSeat]:
    # The server is part of the name, so no link can have a token sent to another one.
    place = f"{link.server} {link.room_id}".encode(errors="replace")
    return StoredFile(f"seats/{sha256(place).hexdigest()[:_NAME_LENGTH]}-{role}.json", SavedSeat)


def keep_host_seat(link: Link, seat: Seat) -> None:
    file = seat_file(link, "host")
    file.write(SavedSeat(link.server, link.room_id, link.invite, None, seat.token, format=FORMAT))
    file.hold()


def take_seat(client: Client, link: Link) -> tuple[Seat, Link]:
    """The seat that the link leads to, and the link with whatever invite is known."""
    file = _choose_file(client, link)
    saved = file.read()
    if saved and saved.token:
        seat = client.join(link.room_id, token=saved.token)
    elif link.invite:
        client.room(link.room_id)  # an unknown game fails here, before it uses up the invite
        key = saved.key if saved and saved.invite == link.invite else new_idempotency_key()
        saved = SavedSeat(link.server, link.room_id, link.invite, key, None, format=FORMAT)
        file.write(saved)
        seat = client.join(link.room_id, link.invite, key=key)
        saved.key, saved.token = None, seat.token
        file.write(saved)
    else:
        problem = "the link has no invite: put it in quotes, or follow the game with km watch"
        raise KmError(problem, "bad_invite", Exit.ROOM)
    file.hold()
    return seat, Link(link.server, link.room_id, saved.invite)


def _choose_file(client: Client, link: Link) -> StoredFile[SavedSeat]:
    """One's own seat. While a host sits at another terminal here, the invite means the other."""
    host, guest = seat_file(link, "host"), seat_file(link, "guest")
    if not host.read():
        return guest
    if not host.is_held():
        return host
    joined = guest.read()
    if joined and joined.token:
        return guest
    return guest if link.invite and client.room(link.room_id).status == "waiting" else host

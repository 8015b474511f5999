"""Rooms in which the test has one seat, and km the other."""

from kmclient import Clock, Link
from tests.client.matches import SMALL

HOUR = Clock(3600)  # so long that a first turn has no limit of its own


def link_to(client, seat, invite=None):
    return str(Link(client.url, seat.room.id, invite))


def against_km(user, client, *words, **fields):
    """The host's seat, which is Gold's, and km at its prompt as the guest."""
    host = client.create_room("dots", SMALL, require_presence=False, **fields)
    km = user.prompt("join", link_to(client, host, host.invite), *words)
    km.until("> ")
    return host, km


def request_id(client, seat):
    return client.room(seat.room.id).request.id

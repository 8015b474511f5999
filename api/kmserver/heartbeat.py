"""How soon a dead connection is noticed: within the presence time."""

from typing import NamedTuple

_LONGEST_INTERVAL_SECONDS = 10


class Heartbeat(NamedTuple):
    interval: float  # between a stream's pings or comments
    timeout: float  # for a pong, or for the peer to take any data


def heartbeat_for(presence_seconds: float) -> Heartbeat:
    return Heartbeat(min(presence_seconds / 3, _LONGEST_INTERVAL_SECONDS), presence_seconds / 2)

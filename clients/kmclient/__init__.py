"""A typed client for the kmcore server. The terminal program `km` is built on it."""

from kmclient.client import AsyncClient, Client
from kmclient.errors import ApiError, BadReplyError, ClientError, UnreachableError
from kmclient.games import (
    Board,
    Choice,
    DotsBoard,
    DotsState,
    GameInfo,
    Hint,
    History,
    MorrisBoard,
    MorrisState,
    Review,
    Spec,
    State,
)
from kmclient.links import Link
from kmclient.records import decode_record
from kmclient.rooms import Clock, ListedRoom, Lobby, Room
from kmclient.seat import AsyncSeat, Seat

__all__ = [
    "ApiError",
    "AsyncClient",
    "AsyncSeat",
    "BadReplyError",
    "Board",
    "Choice",
    "Client",
    "ClientError",
    "Clock",
    "DotsBoard",
    "DotsState",
    "GameInfo",
    "Hint",
    "History",
    "Link",
    "ListedRoom",
    "Lobby",
    "MorrisBoard",
    "MorrisState",
    "Review",
    "Room",
    "Seat",
    "Spec",
    "State",
    "UnreachableError",
    "decode_record",
]

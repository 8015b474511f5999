"""A typed client for the kmcore server. The terminal program `km` is built on it."""

from kmclient.client import Client
from kmclient.errors import ApiError, BadReplyError, ClientError, UnreachableError
from kmclient.games import Board, DotsBoard, DotsState, Hint, MorrisBoard, MorrisState, State
from kmclient.links import Link
from kmclient.records import decode_record
from kmclient.rooms import Room
from kmclient.seat import Seat
from kmclient.values import Choice, GameInfo, Review, Spec

__all__ = [
    "ApiError",
    "BadReplyError",
    "Board",
    "Choice",
    "Client",
    "ClientError",
    "DotsBoard",
    "DotsState",
    "GameInfo",
    "Hint",
    "Link",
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

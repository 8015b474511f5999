"""What a rule may know besides the room."""

from collections.abc import Callable
from typing import NamedTuple

from kmcore import Player
from kmserver.rooms.state.board import Board
from kmserver.rooms.state.model import RoomState


class Policy(NamedTuple):
    room_ms: int  # how long an unused room lives
    presence_ms: int  # how long a call keeps its seat connected
    replica: str  # the name of this process


class RuleContext(NamedTuple):
    now: int
    policy: Policy
    board: Board


Change = Callable[[RoomState, RuleContext], RoomState]
"""Gives the room as it should be, or refuses with a ProblemError or the engine's GameError."""

Action = Callable[[RoomState, Player, RuleContext], RoomState]
"""A change that one seat asks for."""


def extend_ttl(room: RoomState, context: RuleContext) -> RoomState:
    return room.but(expires_at=context.now + context.policy.room_ms)

"""Rematch and undo, which a second person must agree to."""

import math

from kmcore import Player
from kmserver.problems import ProblemError
from kmserver.rooms.rules.context import RuleContext
from kmserver.rooms.rules.play import check, next_version
from kmserver.rooms.state.model import PLAYERS, RequestKind, RequestState, RoomState

ASK_AGAIN_MS = 10_000


def rematch(
    room: RoomState, player: Player, context: RuleContext, version: int | None
) -> RoomState:
    check(room, version)
    if room.computer or room.status == "waiting":
        return _next_round(room)
    return _ask(room, player, context, "rematch")


def undo(room: RoomState, player: Player, context: RuleContext, version: int | None) -> RoomState:
    check(room, version, "waiting", "paused")
    if room.resigned:
        raise ProblemError("game_over", "a resigned game can't be taken back")
    undone = _take_back(room, player, context)
    return undone if room.computer else _ask(room, player, context, "undo")


def accept(room: RoomState, player: Player, context: RuleContext, request_id: str) -> RoomState:
    request = _find(room, request_id)
    if request.kind == "undo":
        check(room, None, "paused")
    if request.by == player:
        raise ProblemError("no_request", "only the other seat can accept this request")
    return _take_back(room, request.by, context) if request.kind == "undo" else _next_round(room)


def decline(room: RoomState, player: Player, context: RuleContext, request_id: str) -> RoomState:
    _find(room, request_id)
    return room.but(request=None)


def _ask(room: RoomState, player: Player, context: RuleContext, kind: RequestKind) -> RoomState:
    if room.request:
        raise ProblemError("request_pending", f"a request is already open: {room.request.kind}")
    asked_at = room.seat(player).asked_at
    if kind in asked_at and (wait_ms := asked_at[kind] + ASK_AGAIN_MS - context.now) > 0:
        seconds = math.ceil(wait_ms / 1000)
        detail = f"you may ask for this again after a move, or in {seconds} s"
        raise ProblemError("rate_limited", detail, retry_after=seconds)
    room = room.with_seat(player, asked_at=asked_at | {kind: context.now})
    return room.but(request=RequestState(id=f"{kind}-{room.seq}", kind=kind, by=player))


def _find(room: RoomState, request_id: str) -> RequestState:
    if room.request is None or room.request.id != request_id:
        raise ProblemError("no_request", "no such request is open", field="request_id")
    return room.request


def _next_round(room: RoomState) -> RoomState:
    for player in PLAYERS:
        room = room.with_seat(player, thinking_ms=0)
    return next_version(room.but(round=room.round + 1, moves="", turn=1, resigned=None))


def _take_back(room: RoomState, player: Player, context: RuleContext) -> RoomState:
    earlier = context.board.take_back(room, player)
    if earlier is None:
        raise ProblemError("nothing_to_undo", "you have made no move in this round")
    return next_version(earlier)

"""Rematch, undo and a draw, which a second person must agree to."""

import math

from kmcore import Player
from kmserver.problems import ProblemError
from kmserver.rooms.rules.context import RuleContext
from kmserver.rooms.rules.play import check
from kmserver.rooms.rules.seats import date_round
from kmserver.rooms.state.model import PLAYERS, Ending, RequestKind, RequestState, RoomState

ASK_AGAIN_MS = 10_000


def rematch(
    room: RoomState, player: Player, context: RuleContext, version: int | None
) -> RoomState:
    check(room, version)
    if room.computer or room.status == "waiting":
        return _next_round(room, context)
    return _ask(room, player, context, "rematch")


def undo(room: RoomState, player: Player, context: RuleContext, version: int | None) -> RoomState:
    check(room, version, "waiting", "paused")
    if reason := "resigned" if room.resigned else room.ending and room.ending.reason:
        raise ProblemError("game_over", f"a game that ended as {reason} can't be taken back")
    undone = _take_back(room, player, context)
    return undone if room.computer else _ask(room, player, context, "undo")


def draw(room: RoomState, player: Player, context: RuleContext, version: int | None) -> RoomState:
    check(room, version, "waiting", "finished")
    return _agree_draw(room) if room.computer else _ask(room, player, context, "draw")


def accept(room: RoomState, player: Player, context: RuleContext, request_id: str) -> RoomState:
    request = _find(room, request_id)
    if request.kind == "undo":
        check(room, None, "paused")
    if request.by == player:
        raise ProblemError("no_request", "only the other seat can accept this request")
    if request.kind == "undo":
        return _take_back(room, request.by, context)
    return _agree_draw(room) if request.kind == "draw" else _next_round(room, context)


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


def _agree_draw(room: RoomState) -> RoomState:
    return room.next_version(ending=Ending(winner=None, reason="agreed"))


def _next_round(room: RoomState, context: RuleContext) -> RoomState:
    for player in PLAYERS:
        room = room.with_seat(player, thinking_ms=0, turns=0)
    moves, turn = (room.start.moves, room.start.turn) if room.start else ("", 1)
    room = room.next_version(
        round=room.round + 1, moves=moves, turn=turn, resigned=None, ending=None
    )
    return date_round(room, context)


def _take_back(room: RoomState, player: Player, context: RuleContext) -> RoomState:
    earlier = context.board.take_back(room, player)
    if earlier is None:
        raise ProblemError("nothing_to_undo", "you have made no move in this round")
    return earlier.next_version()

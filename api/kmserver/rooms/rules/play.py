"""The actions that need nobody's consent."""

import math

from kmcore import Level, Player, new_game
from kmcore.calibration.ladder import nearest_level
from kmserver.problems import ProblemError
from kmserver.rooms.rules import clocks, presence
from kmserver.rooms.rules.context import RuleContext
from kmserver.rooms.state.model import RoomState, Status, other

_REFUSALS: dict[Status, tuple[str, str]] = {
    "waiting": ("waiting", "the second player has not joined yet"),
    "paused": ("paused", "the game is paused"),
    "finished": ("game_over", "the game is over"),
}


def check(room: RoomState, version: int | None, *refused: Status) -> None:
    """Refuse an action that names another version than the room's, or comes at a wrong time."""
    if version is not None and version != room.version:
        detail = f"the game is at version {room.version}, not {version}"
        raise ProblemError("stale_version", detail, field="version")
    if room.status in refused:
        raise ProblemError(*_REFUSALS[room.status])


def move(
    room: RoomState, player: Player, context: RuleContext, move: str, version: int | None
) -> RoomState:
    check(room, version, "waiting", "paused", "finished")
    if room.turn != player:
        raise ProblemError("not_your_turn", f"it is player {room.turn}'s turn")
    if room.require_presence and not room.computer and not room.is_connected(other(player)):
        raise ProblemError("opponent_away", "the other player is not connected")
    room = clocks.end_step(context.board.play(room, move), player)
    if room.seats[0].asked_at or room.seats[1].asked_at:
        room = room.with_seat(1, asked_at={}).with_seat(2, asked_at={})
    return room.next_version()


def pause(room: RoomState, player: Player, context: RuleContext, version: int | None) -> RoomState:
    check(room, version, "waiting", "finished")
    if room.clock and not room.computer:
        raise ProblemError("not_allowed", "a timed game between two people can't be paused")
    return room.but(paused=True)


def resume(room: RoomState, player: Player, context: RuleContext, version: int | None) -> RoomState:
    check(room, version)
    return room.but(paused=False)


def resign(room: RoomState, player: Player, context: RuleContext, version: int | None) -> RoomState:
    check(room, version, "waiting", "finished")
    return room.next_version(resigned=player)


def claim(room: RoomState, player: Player, context: RuleContext, version: int | None) -> RoomState:
    if not room.clock or room.computer:
        raise ProblemError("not_allowed", "only a timed game between two people can be claimed")
    check(room, version, "waiting", "finished")
    due = presence.abandoned_at(room, other(player), context.policy)
    if due is None:
        raise ProblemError("too_early", "the other player is connected")
    if (wait_ms := due - context.now) > 0:
        detail = f"you can claim in {math.ceil(wait_ms / 1000)} s, unless the other player returns"
        raise ProblemError("too_early", detail)
    return clocks.forfeit(room, other(player), "abandoned")


def set_level(
    room: RoomState, player: Player, context: RuleContext, level: Level | int
) -> RoomState:
    """`level` is a name or a strength."""
    if not room.computer:
        field = "level" if isinstance(level, str) else "strength"
        detail = f"only a room against the computer has a {field}"
        raise ProblemError("invalid_request", detail, field=field)
    if isinstance(level, str):
        return room.but(level=level, strength=None)
    levels = new_game(room.game, room.options).level_strengths
    return room.but(level=nearest_level(levels, level), strength=level)

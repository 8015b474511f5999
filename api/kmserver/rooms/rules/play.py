"""The actions that need nobody's consent."""

from kmcore import Level, Player
from kmserver.problems import ProblemError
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
    room = context.board.play(room, move)
    if room.seats[0].asked_at or room.seats[1].asked_at:
        room = room.with_seat(1, asked_at={}).with_seat(2, asked_at={})
    return next_version(room)


def pause(room: RoomState, player: Player, context: RuleContext, version: int | None) -> RoomState:
    check(room, version, "waiting", "finished")
    return room.but(paused=True)


def resume(room: RoomState, player: Player, context: RuleContext, version: int | None) -> RoomState:
    check(room, version)
    return room.but(paused=False)


def resign(room: RoomState, player: Player, context: RuleContext, version: int | None) -> RoomState:
    check(room, version, "waiting", "finished")
    return next_version(room.but(resigned=player))


def set_level(room: RoomState, player: Player, context: RuleContext, level: Level) -> RoomState:
    if not room.computer:
        detail = "only a room against the computer has a level"
        raise ProblemError("invalid_request", detail, field="level")
    return room.but(level=level)


def next_version(room: RoomState) -> RoomState:
    """The game has changed, so no pause or request that was about the old one stands."""
    return room.but(version=room.version + 1, paused=False, request=None)

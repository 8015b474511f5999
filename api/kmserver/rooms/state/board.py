"""The engine's part in a room."""

from typing import Any
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from kmcore import Game, Player, Result, State, new_game
from kmserver.rooms.state.model import PLAYERS, RoomState, Start, other

# A game's history takes up to 700 bytes a step, so the long ones that are kept share a limit.
_LONG_STEPS = 400
_LONG_STEPS_KEPT = 30_000
_long_games: WeakKeyDictionary["Board", int] = WeakKeyDictionary()  # the least recently used first


class Board:
    """Answers questions about a room's moves.

    Each answer depends on the arguments alone. The last game is kept only so that the next
    question costs a step, and not a replay.
    """

    def __init__(self) -> None:
        self._rules: tuple[str, dict[str, Any], str | None] | None = None
        self._played = ""  # the kept game's steps, each followed by a space

    def state(self, room: RoomState) -> State[Any]:
        self._reach(room)
        if room.resigned:
            return self._state.ended_by(Result(other(room.resigned), "resigned"))
        if room.ending:
            return self._state.ended_by(room.ending.result)
        return _stop_undo_at(room.start, self._state) if room.start else self._state

    def turn(self, room: RoomState) -> Player | None:
        self._reach(room)
        return self._state.turn

    def copy_game(self, room: RoomState) -> Game[Any]:
        return self._reach(room).copy()

    def play(self, room: RoomState, move: str) -> RoomState:
        """The room after `move`, with all its joined captures or, on an error, nothing."""
        self._reach(room).push(move)
        self._cache_state()
        return room.but(moves=self._played.rstrip(), turn=self._state.turn)

    def take_back(self, room: RoomState, player: Player) -> RoomState | None:
        """The room with the player's last move undone, if there is one."""
        state = self.state(room)
        kept = state.undo_to[player - 1]
        return None if kept is None else room.but(moves=" ".join(state.moves[:kept]), turn=player)

    def _reach(self, room: RoomState) -> Game[Any]:
        wanted = room.moves + " " if room.moves else ""
        if self._rules != (room.game, room.options, room.position):
            self._game = new_game(room.game, room.options, room.position)
            self._rules, self._played = (room.game, room.options, room.position), ""
        elif wanted == self._played:
            return self._game
        try:
            while not wanted.startswith(self._played):
                self._played = self._played.removesuffix(self._game.pop() + " ")
            self._game.play(wanted.removeprefix(self._played).split())
        finally:
            self._cache_state()
        return self._game

    def _cache_state(self) -> None:
        self._state: State[Any] = self._game.state()
        self._played = " ".join([*self._state.moves, ""])
        _long_games.pop(self, None)
        if (steps := len(self._state.moves)) > _LONG_STEPS:
            _long_games[self] = steps
            while sum(_long_games.values()) > _LONG_STEPS_KEPT:
                next(iter(_long_games))._forget()

    def _forget(self) -> None:
        del _long_games[self], self._game, self._state
        self._rules, self._played = None, ""


def _stop_undo_at(start: Start, state: State[Any]) -> State[Any]:
    """A player who owed captures at the start can take those back, but not what earned them."""
    first = len(start.moves.split())
    points: list[int | None] = []
    for player, kept in zip(PLAYERS, state.undo_to, strict=True):
        if kept is not None and kept < first:
            kept = first if player == start.turn and len(state.moves) > first else None
        points.append(kept)
    return replace(state, undo_to=points)

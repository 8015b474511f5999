"""The engine's part in a room."""

from typing import Any

from kmcore import Game, Player, State, new_game
from kmserver.rooms.state.model import RoomState


class Board:
    """Answers questions about a room's moves.

    Each answer depends on the arguments alone. The last game is kept only so that the next
    question costs a step, and not a replay.
    """

    def __init__(self) -> None:
        self._rules: tuple[str, dict[str, Any]] | None = None
        self._played = ""  # the kept game's steps, each followed by a space

    def state(self, room: RoomState) -> State[Any]:
        self._reach(room)
        return self._state.resigned_by(room.resigned) if room.resigned else self._state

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
        if self._rules != (room.game, room.options):
            self._game = new_game(room.game, room.options)
            self._rules, self._played = (room.game, room.options), ""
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

"""The engine's part in a room."""

from typing import Any

from msgspec.structs import replace

from kmcore import Game, Player, Result, State, new_game
from kmserver.rooms.state.room import Room, other

_CAPTURE_MARK = "x"


class Board:
    """Answers questions about a room's moves.

    Each answer depends on the arguments alone. The last game is kept only so that the next
    question costs a step, and not a replay.
    """

    def __init__(self) -> None:
        self._rules: tuple[str, dict[str, Any]] | None = None
        self._played = ""  # the kept game's steps, each followed by a space

    def state(self, room: Room) -> State[Any]:
        self._reach(room)
        state = self._state
        if not room.resigned:
            return state
        result = Result(other(room.resigned), "resigned")
        owed = {"captures_owed": 0} if hasattr(state, "captures_owed") else {}
        return replace(state, turn=None, legal=[], result=result, **owed)

    def turn(self, room: Room) -> Player | None:
        self._reach(room)
        return self._state.turn

    def copy_game(self, room: Room) -> Game[Any]:
        return self._reach(room).copy()

    def play(self, room: Room, move: str) -> Room:
        """The room after `move`, with all its joined captures or, on an error, nothing."""
        self._reach(room).push(move)
        self._take_note()
        return room.but(moves=self._played.rstrip(), turn=self._state.turn)

    def take_back(self, room: Room, player: Player) -> Room | None:
        """The room just before the player's last step that was no capture, if there is one."""
        game = self.copy_game(room)
        for _ in game.moves:
            step = game.pop()
            if game.turn == player and not step.startswith(_CAPTURE_MARK):
                return room.but(moves=" ".join(game.moves), turn=player)
        return None

    def _reach(self, room: Room) -> Game[Any]:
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
            self._take_note()
        return self._game

    def _take_note(self) -> None:
        self._state: State[Any] = self._game.state()
        self._played = " ".join([*self._state.moves, ""])

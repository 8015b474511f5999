"""What happened at each step of a game. A part of `Game`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from kmcore.slicing import Sliced, map_sliced
from kmcore.values import History, PlayedStep

if TYPE_CHECKING:
    from kmcore.game import Game

_STEPS_PER_SLICE = 200


def history_sliced(game: Game[Any]) -> Sliced[History]:
    """Replays the game on another board, since only the last step's events can be read."""
    replay = game._at_start()
    moves, turns = game.moves, game._turn_numbers()

    def play(index: int) -> PlayedStep:
        player = replay._board.turn
        replay._push_known(game._steps[index : index + 1])
        return PlayedStep(moves[index], player, turns[index], replay._events())

    return History((yield from map_sliced(play, range(len(moves)), _STEPS_PER_SLICE)))

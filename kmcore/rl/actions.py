"""A game as integers and arrays."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from kmcore.game import Game
from kmcore.rl.encoding import table_for
from kmcore.rl.observations import Observation, observe
from kmcore.rl.stepper import Stepper
from kmcore.values import Player


class Actions(Stepper):
    """Plays `game` in place, by `legal()` and `apply(action)`."""

    def __init__(self, game: Game[Any]) -> None:
        super().__init__(game, table_for(game))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game,), [] if self.lifted is None else [self.lifted]

    def __setstate__(self, actions: list[int]) -> None:
        for action in actions:
            self.apply(action)

    @property
    def size(self) -> int:
        """Actions run from 0 to one less than this."""
        return self.table.size

    def copy(self) -> Self:
        """With a copy of the game, as for a search tree."""
        twin = type(self)(self.game.copy())
        if self.lifted is not None:
            twin.apply(self.lifted)
        return twin

    def of(self, move: str) -> list[int]:
        """The actions that make a move: one for each step, or two for a cube's slide or flight."""
        notation = self.game._notation
        steps = map(notation.read, notation.split([move], len(move)))
        return [action for step in steps for action in self.table.actions[step]]

    def mask(self) -> NDArray[np.int8]:
        mask = np.zeros(self.size, np.int8)
        mask[self.legal()] = 1
        return mask

    def observation(self, player: Player | None = None) -> Observation:
        """As `player` sees the position: by default, the one to move."""
        if player not in (None, 1, 2):
            raise ValueError(f"player must be 1 or 2, not {player!r}")
        return observe(self.game, player or self.game._board.turn, self.lifted)

"""Random access to the positions of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kmcore.game import Game
    from kmcore.morris.tablebase.reader import Tablebase


class Replay:
    def __init__(self, game: Game[Any], tablebase: Tablebase | None) -> None:
        self.game = game
        self._copy = game.copy()._consulting(tablebase)

    def before(self, index: int) -> Game[Any]:
        """The game after that many steps. It is one object, which the next call changes."""
        while len(self._copy._steps) > index:
            self._copy.pop()
        self._copy._push_known(self.game._steps[len(self._copy._steps) : index])
        return self._copy

"""What `Game` needs of a game's board."""

from typing import Protocol

from kmcore.values import Player


class Board(Protocol):
    """A position with its history, under make and unmake. It knows steps only as numbers."""

    @property
    def turn(self) -> Player: ...

    def legal_steps(self) -> list[int]: ...

    def push(self, step: int) -> bool:
        """Make the step if it is legal, and say whether it was. Any number may be tried."""

    def pop(self) -> None: ...

    def mover(self, index: int) -> Player:
        """Who made the step with this index, from 0."""

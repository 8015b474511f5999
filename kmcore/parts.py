"""The two parts that a game is built from."""

from collections.abc import Iterable
from typing import Protocol

from kmcore.values import Player


class Board(Protocol):
    """A compiled board with its history. It knows steps only as numbers."""

    @property
    def turn(self) -> Player: ...

    def legal_steps(self) -> list[int]: ...

    def push(self, step: int) -> bool:
        """Make the step if it is legal, and say whether it was."""

    def pop(self) -> None: ...


class Notation(Protocol):
    """The names of one board's steps."""

    steps: dict[str, int]  # by canonical name

    def read(self, text: str) -> int:
        """The step that `text` names; InvalidMoveError gives the cause if there is none."""

    def write(self, steps: Iterable[int]) -> list[str]: ...

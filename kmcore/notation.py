"""The text of a game's steps."""

from collections.abc import Iterable, Mapping

from kmcore.errors import InvalidMoveError

_MOST_DASHES = 8  # more than any step has, so the rest need not be split


def normalize(step: str) -> str:
    """A step in lower case, with plain dashes and no space around it or them."""
    parts = step.replace("\u2013", "-").split("-", _MOST_DASHES)
    return "-".join(map(str.strip, parts)).lower()


class Notation:
    """Translates between the numbers of one board's steps and their canonical names.

    Subclass it for other spellings, or for moves that take several steps.
    """

    def __init__(self, names: Mapping[int, str]) -> None:
        self._names = names
        canonical = {name: step for step, name in names.items()}
        # The spellings that need no parsing.
        self.steps = {name.lower(): step for name, step in canonical.items()} | canonical

    def read(self, text: str) -> int:
        """The step that `text` names; InvalidMoveError gives the cause if there is none."""
        return self.steps[text] if text in self.steps else self._parse(normalize(text))

    def write(self, steps: Iterable[int]) -> list[str]:
        return list(map(self._names.__getitem__, steps))

    def split(self, moves: list[str], most: int) -> list[str]:
        """The steps of moves that are each written as one word. It may stop at `most` steps."""
        return moves

    def continues_move(self, step: int) -> bool:
        """Whether the step is a part of the move before it, and is undone with that."""
        return False

    def _parse(self, text: str) -> int:
        """Read a normalized step that was not spelled canonically."""
        if text not in self.steps:
            raise InvalidMoveError.of("no_such_step")
        return self.steps[text]

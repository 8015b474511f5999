"""The text of a game's steps."""

from collections.abc import Iterable, Mapping

from kmcore.errors import InvalidMoveError


def normalize(step: str) -> str:
    """A step in lower case, with plain dashes and no space around it or them."""
    return "-".join(part.strip() for part in step.lower().replace("\u2013", "-").split("-"))


class Notation:
    """Translates between the numbers of one board's steps and their canonical names.

    Subclass it for other spellings, or for moves that take several steps.
    """

    def __init__(self, names: Mapping[int, str]) -> None:
        self._names = names
        self.steps = {name: step for step, name in names.items()}

    def read(self, text: str) -> int:
        """The step that `text` names; InvalidMoveError gives the cause if there is none."""
        return self.steps[text] if text in self.steps else self._parse(normalize(text))

    def write(self, steps: Iterable[int]) -> list[str]:
        return list(map(self._names.__getitem__, steps))

    def split(self, move: str) -> list[str]:
        """The steps of a move that is written as one word."""
        return [move]

    def continues_move(self, step: int) -> bool:
        """Whether the step is a part of the move before it, and is undone with that."""
        return False

    def _parse(self, text: str) -> int:
        """Read a normalized step that was not spelled canonically."""
        for name, step in self.steps.items():
            if name.lower() == text:
                return step
        raise InvalidMoveError("this game has no such step")

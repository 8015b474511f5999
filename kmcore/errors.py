"""Everything that the engine raises for bad input."""

from collections.abc import Iterable

_LONGEST_QUOTE = 40


class GameError(ValueError):
    """The base of every error below."""


class InvalidOptionsError(GameError):
    """An unknown game or option, or an option's bad value. `field` says which."""

    def __init__(self, message: str, field: str = "options") -> None:
        super().__init__(message)
        self.field = field


class InvalidPositionError(GameError):
    """A position string that is malformed or breaks the rules."""


class InvalidRecordError(GameError):
    """A game record whose encoding or tags can't be used."""


class MoveError(GameError):
    """A step that was refused. `step` is its number in the game, from 1."""

    def __init__(self, message: str, step: int | None = None) -> None:
        super().__init__(message)
        self.step = step


class InvalidMoveError(MoveError):
    """A step that can't be read, or is not on the board."""


class IllegalMoveError(MoveError):
    """A step on the board that the rules don't allow now."""


class TooManyStepsError(GameError):
    """A move list longer than any game can be."""


class GameOverError(GameError):
    """A move or a hint was asked for in a finished game."""


def quote(text: str) -> str:
    """Show a user's text in a message: shortened, and with control characters escaped."""
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    return repr(text)


def listed(names: Iterable[str]) -> str:
    *others, last = list(names) or ["none"]
    return f"{', '.join(others)} and {last}" if others else last


def about_step(number: int, text: str, cause: object) -> str:
    return f"step {number}, {quote(text)}: {cause}"

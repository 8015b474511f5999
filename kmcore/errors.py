"""Everything that the engine raises for bad input."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Self, TypeVar

from kmcore.causes import message_for

_LONGEST_QUOTE = 40

_ErrorT = TypeVar("_ErrorT", bound="GameError")


class GameError(ValueError):
    """The base of every error below.

    `cause` is a stable identifier, and `values` are what its message is made from.
    """

    cause: str | None = None
    values: Mapping[str, Any] = MappingProxyType({})

    @classmethod
    def of(cls, cause: str, /, **values: Any) -> Self:
        """With the message of a cause in causes.py."""
        values = {
            name: _shorten(each) if type(each) is str else each for name, each in values.items()
        }
        error = cls(message_for(cause, values))
        error.cause, error.values = cause, values
        return error

    def retold(self, error: _ErrorT) -> _ErrorT:
        """`error`, with this one's cause."""
        error.cause, error.values = self.cause, dict(self.values)
        return error


class InvalidOptionsError(GameError):
    """An unknown game or option, or an option's bad value. `field` says which."""

    def __init__(self, message: str, field: str = "options") -> None:
        super().__init__(message)
        self.field = field

    def in_field(self, field: str) -> Self:
        self.field = field
        return self


class InvalidPositionError(GameError):
    """A position string that is malformed or breaks the rules."""


class InvalidRecordError(GameError):
    """A game record whose encoding or tags can't be used."""


class MoveError(GameError):
    """A step that was refused. `step` is its number in the game, from 1."""

    def __init__(self, message: str, step: int | None = None) -> None:
        super().__init__(message)
        self.step = step

    def at_step(self, step: int, move: str) -> Self:
        error = self.retold(type(self)(f"step {step}, {quote(move)}: {self}", step))
        error.values = {**self.values, "move": _shorten(move)}
        return error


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
    return repr(_shorten(text))


def printable(error: Exception) -> str:
    """Its message on one line, safe for a terminal even if it holds a user's path."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in str(error))


def _shorten(text: str) -> str:
    return text[:_LONGEST_QUOTE] + "..." if len(text) > _LONGEST_QUOTE else text

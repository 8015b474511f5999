"""The engine's options, and the game that they describe."""

from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

from kmcore.boards import BOARDS, new_board
from kmcore.calibration.ladder import FULL_STRENGTH
from kmcore.dots.rules.board import LONGEST_SIDE
from kmcore.dots.values import DEFAULT_SIDE, Opening
from kmcore.errors import quote
from kmcore.game import DEFAULT_TIME_MS, Game
from kmcore.morris.tablebase.reader import Tablebase

_EMPTY = "<empty>"


class _Option(NamedTuple):
    default: int | str
    values: range | tuple[str, ...] | None  # None takes any text

    def __str__(self) -> str:
        if isinstance(self.values, range):
            return f"spin default {self.default} min {self.values[0]} max {self.values[-1]}"
        if self.values:
            return f"combo default {self.default}" + "".join(f" var {each}" for each in self.values)
        return f"string default {_EMPTY}"


_OPTIONS = {
    "Game": _Option("classic", tuple(BOARDS)),
    "Rows": _Option(DEFAULT_SIDE, range(1, LONGEST_SIDE + 1)),
    "Cols": _Option(DEFAULT_SIDE, range(1, LONGEST_SIDE + 1)),
    "Opening": _Option("empty", get_args(Opening)),
    "ProtectMills": _Option("default", ("default", "true", "false")),
    "Strength": _Option(FULL_STRENGTH, range(1, FULL_STRENGTH + 1)),
    "MultiPV": _Option(1, range(1, 501)),
    "MoveTimeMs": _Option(DEFAULT_TIME_MS, range(1, 3_600_001)),
    "MoveOverhead": _Option(30, range(5001)),
    "Seed": _Option(0, range(2**31)),
    "TablebasePath": _Option("", None),
}
_NAMES = {name.lower(): name for name in _OPTIONS}
GAME_OPTIONS = "Game", "Rows", "Cols", "Opening", "ProtectMills"


def declarations() -> Iterator[str]:
    return (f"option name {name} type {option}" for name, option in _OPTIONS.items())


class Settings:
    def __init__(self) -> None:
        self._values: dict[str, Any] = {name: each.default for name, each in _OPTIONS.items()}
        self.tablebase: Tablebase | None = None

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def set(self, given: str, text: str) -> str:
        """Gives the option's own spelling. A ValueError leaves it as it was."""
        name = _NAMES.get(given.lower().replace(" ", ""))
        if name is None:
            raise ValueError(f"there is no option {quote(given)}; uci lists them")
        values = _OPTIONS[name].values
        if isinstance(values, range):
            if not (text.isdecimal() and len(text) < 20 and int(text) in values):
                raise ValueError(f"{name} must be a whole number from {values[0]} to {values[-1]}")
            self._values[name] = int(text)
        elif values:
            if text.lower() not in values:
                raise ValueError(f"{name} must be one of: {', '.join(values)}")
            self._values[name] = text.lower()
        else:
            self.tablebase = None if text in ("", _EMPTY) else Tablebase(text)
        return name

    def new_game(self, position: str | None = None) -> Game[Any]:
        if self["Game"] == "dots":
            options = {name.lower(): self[name] for name in ("Rows", "Cols", "Opening")}
        else:
            options = {"protect_mills": {"true": True, "false": False}.get(self["ProtectMills"])}
        return new_board(self["Game"], options, position)

"""The options that shape the traffic. Locust and scripts/load both take them."""

import argparse
import math
import os
from collections.abc import Callable, Collection
from typing import Any

from bench.load.scenarios.positions import BOARDS
from kmcore.calibration.ladder import FULL_STRENGTH, MAX_QUICK_STRENGTH
from kmcore.strength import LEVELS

MAX_TIME_MS = 10_000


def number(least: float, most: float = math.inf, *, whole: bool = False) -> Callable[[str], Any]:
    """An option's type: a number within bounds."""
    bounds = f"from {least:g} to {most:g}" if most < math.inf else f"of {least:g} or more"

    def read(text: str) -> float:
        try:
            value = int(text) if whole else float(text)
        except ValueError:
            value = math.nan
        if not (math.isfinite(value) and least <= value <= most):
            noun = "whole number" if whole else "number"
            raise argparse.ArgumentTypeError(f"{text!r} is not a {noun} {bounds}")
        return value

    return read


def split(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")]


def opponent_fields(level: str) -> dict[str, object]:
    """For an item of --levels."""
    return {"strength": int(level)} if level.isdigit() else {"level": level}


def is_searched(level: str) -> bool:
    return int(level) > MAX_QUICK_STRENGTH if level.isdigit() else level == "hard"


def _some_of(choices: Collection[str]) -> Callable[[str], str]:
    """The value stays text, so that Locust's web UI can show and change it."""

    def read(text: str) -> str:
        for item in split(text):
            if item not in choices:
                raise argparse.ArgumentTypeError(f"{item!r} is not one of {', '.join(choices)}")
        return text

    return read


def _api_key(text: str) -> str | None:
    """Checked here, since an HTTP client's own error would quote the key."""
    if not (text.isascii() and text.isprintable()):
        raise argparse.ArgumentTypeError("a key, here or in KM_API_KEY, must be printable ASCII")
    return text.strip() or None


OPTIONS: dict[str, dict[str, Any]] = {
    "--boards": {
        "type": _some_of(BOARDS),
        "default": ",".join(BOARDS),
        "help": "the games to play (default: %(default)s)",
    },
    "--levels": {
        "type": _some_of([*LEVELS, *map(str, range(1, FULL_STRENGTH + 1))]),
        "default": ",".join(LEVELS),
        "help": "the computer's levels, or strengths from 1 to 20 (default: %(default)s)",
    },
    "--time-ms": {
        "type": number(1, MAX_TIME_MS, whole=True),
        "default": 200,
        "help": "the budget of each searched move and hint (default: %(default)s)",
    },
    "--think-ms": {
        "type": number(0, 60_000, whole=True),
        "default": 1000,
        "help": "a user's mean pause before each step; 0 for none (default: %(default)s)",
    },
    "--api-key": {
        "type": _api_key,
        "default": os.environ.get("KM_API_KEY"),
        "metavar": "SECRET",
        "help": "sent as X-API-Key (default: KM_API_KEY, which ps can't show)",
    },
}

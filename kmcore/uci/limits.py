"""The arguments of `go`, and time management under a clock."""

import math
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from kmcore.errors import quote
from kmcore.game import Game

_NUMBERS = "movetime", "nodes", "depth", "wtime", "btime", "winc", "binc", "movestogo"
_INTEGER = re.compile(r"-?[0-9]{1,18}")
_STEPS_AHEAD = 30  # that the time left is shared among, if there is no `movestogo`
_MOST_OF_CLOCK = 1 / 4  # a turn may have more steps, and the increment comes only after it


class Limits(NamedTuple):
    time_ms: float  # may be infinite
    nodes: int | None
    depth: int | None
    until_stopped: bool  # no answer may be given before then


def read_limits(
    words: Iterable[str], game: Game[Any], default_ms: float, overhead_ms: float
) -> Limits:
    given: dict[str, int] = {}
    is_infinite, rest = False, iter(words)
    for word in rest:
        if word in ("infinite", "ponder"):
            is_infinite = True
        elif word not in _NUMBERS:
            raise ValueError(f"go takes infinite, {', '.join(_NUMBERS)}, and not {quote(word)}")
        elif number := _INTEGER.fullmatch(next(rest, "")):
            given[word] = max(0, int(number[0]))  # an overdrawn clock is negative
        else:
            raise ValueError(f"{word} needs a whole number")
    nodes = max(1, given["nodes"]) if "nodes" in given else None
    side = "w" if game.turn == 1 else "b"
    times: list[float] = [given["movetime"]] if "movetime" in given else []
    if (left := given.get(f"{side}time")) is not None:
        spare = max(0, left - overhead_ms)
        share = spare / (given.get("movestogo") or _STEPS_AHEAD) + given.get(f"{side}inc", 0) / 2
        times.append(min(share, spare * _MOST_OF_CLOCK))
    time_ms = min(times, default=math.inf if is_infinite or nodes else default_ms)
    return Limits(time_ms, nodes, given.get("depth"), is_infinite)

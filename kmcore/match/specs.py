"""Makes a player from a text such as `hard:ms=20`."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from kmcore.calibration.ladder import FULL_STRENGTH
from kmcore.errors import quote
from kmcore.match.players import MatchError, OwnPlayer, Player, RandomPlayer
from kmcore.match.uci_player import UciPlayer
from kmcore.strength import LEVELS

Kinds = Mapping[str, Callable[..., Player]]
"""Each takes a player's options as keywords."""

KINDS: Kinds = {
    **{level: partial(OwnPlayer, level) for level in LEVELS},
    "random": RandomPlayer,
    "uci": UciPlayer,
    **{str(strength): partial(OwnPlayer, strength) for strength in range(1, FULL_STRENGTH + 1)},
}


def make_player(spec: str, kinds: Kinds = KINDS) -> Player:
    kind, _, listed = spec.partition(":")
    if kind not in kinds:
        names = ", ".join(name for name in kinds if not name.isdigit())
        raise ValueError(f"unknown player {quote(kind)}; the players are {names}, and 1 to 20")
    options = dict(map(_read_option, filter(None, listed.split(","))))
    try:
        inspect.signature(kinds[kind]).bind(**options)
    except TypeError as error:
        raise MatchError(f"the player {kind} can't be made: {error}") from None
    return kinds[kind](**options)


def _read_option(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ValueError(f"a player's option is written NAME=VALUE, and not {quote(text)}")
    found: Any = value
    with suppress(ValueError):
        found = float(value) if "." in value else int(value)
    return name, found

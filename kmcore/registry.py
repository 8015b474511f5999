"""The games, by name."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any

from msgspec.structs import asdict

from kmcore.dots import Dots
from kmcore.errors import InvalidOptionsError, quote
from kmcore.game import Game
from kmcore.morris import Morris
from kmcore.options import read_options

GAMES: Mapping[str, type[Game[Any]]] = MappingProxyType(
    {game.name: game for game in (Dots, Morris)}
)


def find_game(name: str) -> type[Game[Any]]:
    if name not in GAMES:
        message = f"unknown game {quote(name)}; the games are {' and '.join(GAMES)}"
        raise InvalidOptionsError(message, "game")
    return GAMES[name]


def new_game(
    name: str, options: Mapping[str, object] | None = None, position: str | None = None
) -> Game[Any]:
    """Start the game called `name`, from `position` or the empty board."""
    kind = find_game(name)
    create: Callable[..., Game[Any]] = kind
    checked = asdict(read_options(kind.options_type, options)) if options else {}
    return create(**checked, position=position)

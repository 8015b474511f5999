"""The games, by name."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any

from msgspec.structs import asdict

from kmcore.dots import Dots
from kmcore.errors import InvalidOptionsError
from kmcore.game import Game
from kmcore.morris import Morris
from kmcore.options import read_options

_games: dict[str, type[Game[Any]]] = {}

GAMES: Mapping[str, type[Game[Any]]] = MappingProxyType(_games)


def register(game: type[Game[Any]]) -> None:
    """Add a game. The server reads the registry once, when it is imported."""
    if game.name in _games:
        raise ValueError(f"there is already a game called {game.name}")
    _games[game.name] = game


register(Dots)
register(Morris)


def find_game(name: str) -> type[Game[Any]]:
    if name not in GAMES:
        unknown = InvalidOptionsError.of("unknown_game", name=name, choices=list(GAMES))
        raise unknown.in_field("game")
    return GAMES[name]


def new_game(
    name: str, options: Mapping[str, object] | None = None, position: str | None = None
) -> Game[Any]:
    """Start the game called `name`, from `position` or the empty board."""
    kind = find_game(name)
    create: Callable[..., Game[Any]] = kind
    checked = asdict(read_options(kind.options_type, options)) if options else {}
    return create(**checked, position=position)

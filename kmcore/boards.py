"""The three boards by the names that commands and environments give them."""

from collections.abc import Mapping
from typing import Any

from kmcore.errors import InvalidOptionsError
from kmcore.game import Game
from kmcore.registry import new_game

BOARDS: dict[str, tuple[str, dict[str, object]]] = {
    "dots": ("dots", {}),
    "classic": ("morris", {"board": "classic"}),
    "cube": ("morris", {"board": "cube"}),
}


def new_board(
    name: str, options: Mapping[str, object] | None = None, position: str | None = None
) -> Game[Any]:
    if name not in BOARDS:
        raise InvalidOptionsError.of("unknown_game", name=name, choices=list(BOARDS)).in_field(
            "game"
        )
    game, own = BOARDS[name]
    return new_game(game, own | dict(options or {}), position)


def board_name(game: Game[Any]) -> str:
    return str(getattr(game.options, "board", game.name))

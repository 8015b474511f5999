"""What names a board. A query can't nest, so each option is also a field by itself."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from kmcore import GAMES
from kmserver.operations.operation import Params
from kmserver.shapes import AnyOptions, GameName


class _Board(Params, frozen=True, kw_only=True):
    game: GameName
    options: AnyOptions | None = None


def _params_type(options: Mapping[str, Any]) -> Any:
    fields = [(name, kind | None, None) for name, kind in options.items()]
    return msgspec.defstruct("BoardParams", fields, bases=(_Board,), module=__name__)


def _in_any_game(option: str) -> Any:
    """The type of an option, whose name several games may use for different things."""
    kinds = [options[option] for options in _OPTIONS_BY_GAME.values() if option in options]
    if len(kinds) == 1:
        return kinds[0]
    schemas = [msgspec.json.schema(kind) for kind in kinds]
    return Annotated[Any, Meta(extra_json_schema={"anyOf": schemas})]


_OPTIONS_BY_GAME = {
    name: {option.name: option.type for option in msgspec.structs.fields(game.options_type)}
    for name, game in GAMES.items()
}
_ALL_OPTIONS = {name: _in_any_game(name) for each in _OPTIONS_BY_GAME.values() for name in each}
_PARAMS_BY_GAME = {name: _params_type(_ALL_OPTIONS | own) for name, own in _OPTIONS_BY_GAME.items()}

BoardParams: Any = _params_type(_ALL_OPTIONS)


def params_for_game(given: Mapping[str, object]) -> type[Params]:
    """The type that holds the options to the bounds of the game that is named."""
    game = given.get("game")
    kind: type[Params] = (isinstance(game, str) and _PARAMS_BY_GAME.get(game)) or BoardParams
    return kind


def given_options(params: BoardParams) -> dict[str, object]:
    loose = {name: value for name in _ALL_OPTIONS if (value := getattr(params, name)) is not None}
    return {**(params.options or {}), **loose}

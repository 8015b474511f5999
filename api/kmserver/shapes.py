"""Types whose schema depends on which games there are."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta, Struct, defstruct

from kmcore import GAMES, Review

COMPONENTS = "#/components/schemas/"

PER_GAME_TYPES: list[type] = []
"""The types below that only a schema refers to, so that msgspec can't find them by itself."""


def _any_of(types: Iterable[type], description: str) -> Meta:
    kinds = list(dict.fromkeys(types))
    PER_GAME_TYPES.extend(kinds)
    choices = [{"$ref": COMPONENTS + kind.__name__} for kind in kinds]
    return Meta(description=description, extra_json_schema={"anyOf": choices})


def _with_degraded(kind: type[Struct]) -> Any:
    description = f"{kind.__doc__}\n\n`degraded` means that load cut the search short."
    fields, namespace = [("degraded", bool)], {"__doc__": description}
    return defstruct(kind.__name__, fields, bases=(kind,), namespace=namespace, kw_only=True)


_KINDS = GAMES.values()

ServedReview: Any = _with_degraded(Review)
SERVED_HINTS = {game.name: _with_degraded(game.hint_type) for game in _KINDS}

GameName = Annotated[str, Meta(description="The game.", extra_json_schema={"enum": list(GAMES)})]
AnyOptions = Annotated[
    dict[str, Any], _any_of((game.options_type for game in _KINDS), "The game's options.")
]
AnyState = Annotated[Any, _any_of((game.state_type for game in _KINDS), "The game as it stands.")]
AnyLayout = Annotated[Any, _any_of((game.layout_type for game in _KINDS), "The board's geometry.")]
AnyHint = Annotated[Any, _any_of(SERVED_HINTS.values(), "The best steps.")]

"""Types whose schema depends on which games there are."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any

from msgspec import Meta, Struct, defstruct

from kmcore import GAMES, Review

COMPONENTS = "#/components/schemas/"

PER_GAME_TYPES: dict[str, type] = {}
"""The types that only a schema refers to, by the placeholder that stands in their `$ref`."""


def _any_of(types: Iterable[type], description: str) -> Meta:
    kinds = {f"placeholder:{id(kind)}": kind for kind in types}
    PER_GAME_TYPES.update(kinds)
    choices = [{"$ref": placeholder} for placeholder in kinds]
    return Meta(description=description, extra_json_schema={"anyOf": choices})


@cache
def _with_degraded(kind: type[Struct]) -> Any:
    description = f"{kind.__doc__}\n\n`degraded` means that load cut the search short."
    fields, namespace = [("degraded", bool)], {"__doc__": description}
    return defstruct(
        kind.__name__,
        fields,
        bases=(kind,),
        module=kind.__module__,
        namespace=namespace,
        kw_only=True,
    )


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

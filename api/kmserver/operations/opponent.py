"""The choice of a `level` or a `strength`, which ai.move and rooms share."""

from typing import Annotated, Any

from msgspec import Meta

from kmcore import Game, Level
from kmcore.calibration.ladder import FULL_STRENGTH, nearest_level
from kmserver.ai.player import Opponent
from kmserver.operations.operation import invalid

_DEFAULT_LEVEL: Level = "medium"
_LEVEL = f"The computer's level; `{_DEFAULT_LEVEL}` by default. Only `hard` searches."
_STRENGTH = f"In place of `level`: from 1, about `easy`, to {FULL_STRENGTH}, which is `hard`."

LevelParam = Annotated[Level | None, Meta(description=_LEVEL)]
StrengthParam = Annotated[
    Annotated[int, Meta(ge=1, le=FULL_STRENGTH)] | None, Meta(description=_STRENGTH)
]


def check_opponent(level: Level | None, strength: int | None) -> None:
    if level and strength:
        raise invalid("strength", "give a level or a strength, not both")


def opponent_for(game: Game[Any], level: Level | None, strength: int | None) -> Opponent:
    check_opponent(level, strength)
    if strength:
        return Opponent(nearest_level(game.level_strengths, strength), strength)
    return Opponent(level or _DEFAULT_LEVEL)

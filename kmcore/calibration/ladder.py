"""The strengths from 1 to 20. `python -m tools.calibration.ladder` sets them from matches."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

import msgspec
from msgspec import Struct

from kmcore.values import Level

SHIPPED = Path(__file__).with_name("ladders.json")

FULL_STRENGTH = 20  # the hard level
MAX_QUICK_STRENGTH = 12  # up to here a step takes under a millisecond


class Skill(Struct, frozen=True, omit_defaults=True):
    """How far a player sees, and how well they judge. Amounts are in the game's unit of score."""

    nodes: int
    noise: float = 0  # each step seems better by a uniform random amount below this
    greed: float = 0  # and by this too if it closes a box, or closes or blocks a mill
    horizon: float = 1  # in dots, the share of the edges that are free when searching begins


class Ladder(Struct, frozen=True, omit_defaults=True):
    """`form` is how many strengths better or worse than usual a player may be in one game.

    Over the hundreds of steps of a cube game, noise drawn for each step averages out, and the
    slightly better player would nearly always win. So play varies by the game, as people's does.
    """

    skills: list[Skill]  # of each strength below the full one
    levels: dict[Level, int]  # the strength that is nearest to each in Elo
    form: float = 0

    def skill(self, strength: int, game_identity: str) -> Skill:
        index = strength - 1
        reach = min(self.form, index, len(self.skills) - 1 - index)  # as far up as down
        if not reach:
            return self.skills[index]
        return skill_between(self.skills, index + Random(game_identity).uniform(-reach, reach))


UNCALIBRATED = Ladder([], {"easy": 1, "medium": 7, "hard": FULL_STRENGTH})
LADDERS = msgspec.json.decode(SHIPPED.read_bytes(), type=dict[str, Ladder])
"""By board."""


def skill_between(skills: Sequence[Skill], index: float) -> Skill:
    """Interpolates, geometrically but for the horizon."""
    low, high, share = skills[int(index)], skills[math.ceil(index)], index % 1

    def geometric(start: float, end: float) -> float:
        return math.expm1(math.log1p(start) * (1 - share) + math.log1p(end) * share)

    return Skill(
        nodes=round(geometric(low.nodes, high.nodes)),
        noise=round(geometric(low.noise, high.noise), 1),
        greed=round(geometric(low.greed, high.greed), 1),
        horizon=round(low.horizon + (high.horizon - low.horizon) * share, 3),
    )


def nearest_level(levels: Mapping[Level, int], strength: int) -> Level:
    return min(levels, key=lambda level: abs(levels[level] - strength))

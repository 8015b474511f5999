"""Turns a score into an expected result. `python -m tools.calibration.chance` fits the models."""

from math import tanh
from pathlib import Path
from typing import NamedTuple

import msgspec

from kmcore.line import Line
from kmcore.values import Outcome

SHIPPED = Path(__file__).with_name("chances.json")

EXACT: dict[Outcome, float] = {"win": 1.0, "draw": 0.5, "loss": 0.0}
_LEAST_DOUBT = 0.01  # an estimate is never 0 or 1


class ChanceModel(NamedTuple):
    """A win-draw-loss model: two logistic curves, one each side of a band of draws."""

    spread: float  # the score that is worth one logit
    draw_margin: float  # the score at which a win is as likely as not
    optimism: float = 0  # by which the best of many noisy estimates is too high

    def expected_result(self, score: float) -> float:
        score -= self.optimism
        wins = tanh((score - self.draw_margin) / self.spread / 2)
        does_not_lose = tanh((score + self.draw_margin) / self.spread / 2)
        return 0.5 + (wins + does_not_lose) / 4

    def chance(self, line: Line) -> float:
        if line.outcome:
            return EXACT[line.outcome]
        return as_estimate(round(self.expected_result(line.score + line.fraction), 3))


def as_estimate(chance: float) -> float:
    return min(max(chance, _LEAST_DOUBT), 1 - _LEAST_DOUBT)


UNFITTED = ChanceModel(spread=1, draw_margin=0)
MODELS = msgspec.json.decode(SHIPPED.read_bytes(), type=dict[str, dict[str, ChanceModel]])
"""By board, and then by stage."""

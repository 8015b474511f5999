"""Elo along a path of skills: a Bradley-Terry model, piecewise linear, with a smoothness prior.

The prior carries the curve through the top of a path, where games are too slow to be many.
"""

import math
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from kmcore import Level

Contestant = float | Level  # a point on the path, or a named level. Hard is the point 1

_ELO_PER_LOGIT = 400 / math.log(10)
_BEND_ELO = 60  # the prior's standard deviation for the change of slope at a knot
_NEWTON_STEPS = 100
_MAX_STEP_ELO = 200


class Tally(Struct, frozen=True):
    """One match. `points` are the first player's."""

    first: Contestant
    second: Contestant
    games: int
    points: float


class Ratings(NamedTuple):
    """Easy is at 0."""

    knots: NDArray[np.float64]
    medium: float

    def point_at(self, elo: float) -> float:
        return float(np.interp(elo, self.knots, np.linspace(0, 1, len(self.knots))))


def fit_ratings(tallies: list[Tally], knots: int) -> Ratings:
    """The maximum a posteriori estimate, by Newton's method."""
    design = np.array([_row(each.first, knots) - _row(each.second, knots) for each in tallies])
    # Half a point each way keeps a whitewash finite.
    games = np.array([each.games + 1 for each in tallies])
    points = np.array([each.points + 0.5 for each in tallies])
    bends = np.diff(np.eye(knots + 1)[:knots], n=2, axis=0) * _ELO_PER_LOGIT / _BEND_ELO
    prior = bends.T @ bends + 1e-6 * np.eye(knots + 1)
    logits, most = np.zeros(knots + 1), _MAX_STEP_ELO / _ELO_PER_LOGIT
    for _ in range(_NEWTON_STEPS):
        expected = 1 / (1 + np.exp(-design @ logits))
        gradient = design.T @ (points - games * expected) - prior @ logits
        hessian = (design.T * games * expected * (1 - expected)) @ design + prior
        step = np.linalg.solve(hessian, gradient)
        logits += step * most / max(most, np.abs(step).max())
    elo = logits * _ELO_PER_LOGIT
    return Ratings(np.maximum.accumulate(elo[:knots]), float(elo[knots]))


def _row(contestant: Contestant, knots: int) -> NDArray[np.float64]:
    """A contestant's rating as weights on the knots' ratings, and then on medium's."""
    row = np.zeros(knots + 1)
    if contestant == "medium":
        row[knots] = 1
    elif contestant != "easy":
        place = (knots - 1) * (1 if contestant == "hard" else contestant)
        row[:knots] = np.maximum(0, 1 - np.abs(np.arange(knots) - place))
    return row

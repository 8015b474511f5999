"""Fits a board's chance models, one for each stage, to the results of self-play.

Both players are hard with a node limit, from positions that weak play has led to.
"""

import argparse
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kmcore import Game, Level
from kmcore.budget import Budget
from kmcore.calibration.chance import SHIPPED, ChanceModel
from kmcore.line import Line
from tools.calibration.boards import BOARDS, points, update_shipped

NODES = 1000, 2000, 5000, 20_000  # a game has one of these for each step
_WEAK_LEVELS: tuple[Level, ...] = "easy", "medium", "medium"
_DOTS_OPENING_EDGES = range(4, 12)
_MAX_MARGIN = 3  # in spreads. A steeper curve would turn the search's noise into verdicts
_TYPICAL_SCORE = 20  # between those of dots and of Morris
_GRID = 21
_ZOOMS = 4
_POOLED = 500  # how many of a stage's own samples those of all stages are worth

Floats = NDArray[np.float64]


class Sample(NamedTuple):
    """One step of a game, and the result of whoever made it."""

    stage: str
    is_estimate: bool
    score: float
    result: float


def open_game(board: str, rng: Random) -> Game[Any]:
    """A weak player's game, cut short: more often early, since those lead to more positions."""
    game, level = BOARDS[board](), rng.choice(_WEAK_LEVELS)
    while game.turn:
        game.push(game.best_move(level, seed=rng.getrandbits(32)).move)
    kept = int(len(game.moves) * rng.random() ** 4)
    if game.name == "dots":  # its search has no noise, so from few edges it would repeat few games
        kept = max(kept, rng.choice(_DOTS_OPENING_EDGES))
    while len(game.moves) > kept:
        game.pop()
    return game


def self_play(board: str, rng: Random) -> Iterator[Sample]:
    game, nodes = open_game(board, rng), rng.choice(NODES)
    seen: list[tuple[str, Line, int]] = []
    while game.turn:
        line = game._best_line(Budget(1e9, nodes, rng.getrandbits(32)), None)
        seen.append((game._stage, line, game.turn))
        game.push(game._name(line.steps[0]))
    for stage, line, mover in seen:
        yield Sample(stage, line.outcome is None, line.score + line.fraction, points(game, mover))


def fit_stages(samples: list[Sample], *, has_optimism: bool) -> dict[str, ChanceModel]:
    """Shrinkage: every estimate counts a little for each stage, in case it has few of its own."""
    estimates = [each for each in samples if each.is_estimate]
    scores, results = np.array([(each.score, each.result) for each in estimates]).T
    pooled = _POOLED / len(estimates)
    return {
        stage: fit_model(
            scores,
            results,
            pooled + np.array([e.stage == stage for e in estimates]),
            has_optimism=has_optimism,
        )
        for stage in sorted({each.stage for each in samples})
    }


def fit_model(
    scores: Floats, results: Floats, weights: Floats, *, has_optimism: bool = False
) -> ChanceModel:
    """The least Brier score, by a logarithmic grid search that zooms in on its best point."""

    def error(model: ChanceModel) -> float:
        spread, margin, fair = model.spread, model.draw_margin, scores - model.optimism
        edges = np.tanh((fair - margin) / spread / 2) + np.tanh((fair + margin) / spread / 2)
        return float(weights @ (0.5 + edges / 4 - results) ** 2)

    best, reach = ChanceModel(_TYPICAL_SCORE, _TYPICAL_SCORE), 5.0
    for _ in range(_ZOOMS):
        factors = np.exp(np.linspace(-reach, reach, _GRID))
        grid = product(best.spread * factors, best.draw_margin * factors)
        models = (ChanceModel(spread, min(margin, _MAX_MARGIN * spread)) for spread, margin in grid)
        best, reach = min(models, key=error), reach / 4
    if has_optimism:
        shifts = np.linspace(-best.spread, best.spread, 10 * _GRID)
        best = min((best._replace(optimism=shift) for shift in shifts), key=error)
    return ChanceModel(*(float(f"{value:.3g}") for value in best))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", choices=BOARDS)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--output", type=Path, default=SHIPPED, help="the models to update")
    arguments = parser.parse_args()
    seeds = (Random(f"fit {number}") for number in range(arguments.games))
    samples = [each for rng in seeds for each in self_play(arguments.board, rng)]
    # Morris is calibrated without it, and a level score then stays a chance of one half.
    models = fit_stages(samples, has_optimism=arguments.board.startswith("dots"))
    for stage, model in models.items():
        print(stage, model)
    update_shipped(arguments.output, arguments.board, models)


if __name__ == "__main__":
    main()

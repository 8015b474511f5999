"""What the network is trained to do: Huber losses on margins, and a listwise loss on moves."""

from typing import NamedTuple

import numpy as np

from tools.dots.samples import Samples
from tools.optimiser import Floats

_HUBER_DELTA = 2  # boxes
_WORST_REGRET = 7  # how much worse still a move is makes no difference to a search
_TEMPERATURE = 0.7  # boxes
_RANKING_WEIGHT = 3


class Loss(NamedTuple):
    by_margin: Floats  # derivatives of the batch's mean loss
    by_move_margin: Floats
    error: float  # of the value head: the mean, in boxes
    regret: float  # of the move head's first choice: the mean, in boxes


def find_loss(batch: Samples, margins: Floats, move_margins: Floats) -> Loss:
    counts = batch.positions["arcs"]
    starts = np.cumsum(counts) - counts

    def each(reduce: np.ufunc, values: Floats) -> Floats:
        """A reduction over each position's moves, repeated for each of them."""
        return np.repeat(reduce.reduceat(values, starts), counts)

    def softmax(values: Floats) -> Floats:
        odds = np.exp((values - each(np.maximum, values)) / _TEMPERATURE)
        return (odds / each(np.add, odds)).astype(np.float32)

    best = each(np.maximum, batch.move_margins)
    targets = np.maximum(batch.move_margins, best - _WORST_REGRET)
    errors = margins - batch.positions["margin"]
    by_move = _huber_slope(move_margins - targets) / np.repeat(counts, counts)
    by_move += _RANKING_WEIGHT * (softmax(move_margins) - softmax(targets))
    regrets = (best - targets)[move_margins == each(np.maximum, move_margins)]
    return Loss(
        (_huber_slope(errors) / len(counts)).astype(np.float32),
        (by_move / len(counts)).astype(np.float32),
        float(np.abs(errors).mean()),
        float(regrets.mean()),
    )


def _huber_slope(errors: Floats) -> Floats:
    return np.clip(errors, -_HUBER_DELTA, _HUBER_DELTA)

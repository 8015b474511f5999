"""What a review says of the game as a whole."""

from collections.abc import Sequence
from statistics import fmean

from kmcore.review.backup import Comparison, Value
from kmcore.review.verdicts import MISTAKE, NOISE
from kmcore.values import Player

_HALVING_DROP = 0.15  # in chance, that halves a step's accuracy
_LEAST_STAKE = 0.02


def find_deciding_step(comparisons: Sequence[Comparison]) -> int | None:
    """The number of the mistake that did most, for good, to bring the outlook to its last one.

    A gain that later steps give back counts for nothing, and one made when the game was already
    settled is small. With exact values, this is the last step that changed the outcome.
    """
    if not comparisons:
        return None
    outlook = round(2 * _for_first_player(comparisons[-1].played)) / 2

    def nearness(value: Value) -> float:
        return max(0, 1 - 2 * abs(_for_first_player(value) - outlook))

    deciding, most, lasting = None, 0.0, 1.0
    for number, step in reversed(list(enumerate(comparisons, 1))):
        if step.keeps_value:  # a draw that only the game's history offered changes no outlook
            continue
        lasting = min(lasting, nearness(step.played))
        gain = lasting - nearness(step.best)
        if gain > most and step.drop >= MISTAKE:
            deciding, most = number, gain
    return deciding


def measure_accuracy(comparisons: Sequence[Comparison], player: Player) -> float:
    """Midway between the arithmetic and the harmonic mean of the steps' accuracies.

    The second keeps one blunder from being lost in a long game. Steps are weighted by the chance
    that was at stake, since in a lost game there is nothing left to get wrong.
    """
    steps = [step for step in comparisons if step.played.player == player]
    if not steps:
        return 100.0
    stakes = [max(step.best.chance, _LEAST_STAKE) for step in steps]
    accuracies = [0.5 ** (step.drop / _HALVING_DROP) if step.drop >= NOISE else 1 for step in steps]
    harmonic_mean = 1 / fmean([1 / each for each in accuracies], stakes)
    return round(50 * (fmean(accuracies, stakes) + harmonic_mean), 1)


def _for_first_player(value: Value) -> float:
    return value.chance if value.player == 1 else 1 - value.chance

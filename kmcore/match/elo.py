"""Match scores as Elo differences."""

import math
from statistics import fmean, stdev

_Z_95 = 1.96


def describe_score(samples: list[float]) -> str:
    """The mean score and its Elo, each with a 95% confidence interval."""
    score = fmean(samples)
    if len(set(samples)) > 1:
        error = _Z_95 * stdev(samples) / math.sqrt(len(samples))
    else:  # no variance to go by, so the Clopper-Pearson bound on a result that has not been seen
        error = (1 - 0.05 ** (1 / len(samples))) * max(score, 1 - score)
    middle, low, high = (f"{elo(value):+.0f}" for value in (score, score - error, score + error))
    return f"{score:.1%} ± {error:.1%}, Elo {middle} ({low} to {high})"


def elo(score: float) -> float:
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))

"""Minimax backup along the game: a step is worth what the position after it turned out to be."""

from collections.abc import Callable
from typing import NamedTuple

from kmcore.calibration.chance import EXACT, as_estimate
from kmcore.line import Line
from kmcore.values import Outcome, Player

_OPPOSITE: dict[Outcome | None, Outcome] = {"win": "loss", "draw": "draw", "loss": "win"}
_MAX_PV = 40


class Value(NamedTuple):
    """A line and its chance, for one player."""

    player: Player
    line: Line
    chance: float

    @property
    def rank(self) -> tuple[float, int]:
        return self.chance, self.line.score

    def after(self, step: int, mover: Player, backed_up: Callable[[int], int]) -> "Value":
        """This position's value as that of the `step` that led to it."""
        steps, score, proven, outcome = self.line[:4]
        chance, fraction = self.chance, self.line.fraction
        if mover != self.player:
            score, fraction, outcome = -score, -fraction, _OPPOSITE.get(outcome)
            chance = round(1 - chance, 3)
        line = Line([step, *steps[:_MAX_PV]], backed_up(score), proven, outcome, fraction=fraction)
        return Value(mover, line, chance)


class Comparison(NamedTuple):
    """The step played beside the best one, whose value is the position's."""

    played: Value
    best: Value
    keeps_value: bool = False  # any loss comes only from a draw that the game's history allows

    @property
    def drop(self) -> float:
        return round(self.best.chance - self.played.chance, 3)

    @property
    def is_proven(self) -> bool:
        return self.best.line.proven and self.played.line.proven


def compare(played: Value, rival: Value | None, noise: float) -> Comparison:
    """`rival` is the search's choice, from `Game._best_line`, or None if the step was forced.

    An estimate of it must be ahead by more than the score's `noise`.
    """
    if rival is None:
        return Comparison(played, played)
    if rival.line.outcome:
        return _compare_with_known(played, rival)
    lead = rival.line.score + rival.line.fraction - played.line.score - played.line.fraction
    is_better = rival.rank > played.rank and (lead > noise or played.line.outcome is not None)
    if is_better and rival.line.steps[0] != played.line.steps[0]:
        return Comparison(played, rival)
    # Nothing seems better, which proves nothing of the position unless the step wins.
    if played.line.outcome == "win":
        return Comparison(played, played._replace(line=played.line._replace(proven=False)))
    estimate = played.line._replace(proven=False, outcome=None)
    return Comparison(played, Value(played.player, estimate, as_estimate(played.chance)))


def _compare_with_known(played: Value, best: Value) -> Comparison:
    """No step is worth more than the position, and in a lost one every step loses."""
    is_the_best = best.line.steps[0] == played.line.steps[0]
    if is_the_best and (best.line.proven or not played.line.outcome):
        return Comparison(best, best)
    score = min(played.line.score, best.line.score) if best.line.proven else played.line.score
    outcome = "loss" if best.line.outcome == "loss" else played.line.outcome
    chance = EXACT[outcome] if outcome else min(played.chance, best.chance)
    played = Value(played.player, played.line._replace(score=score, outcome=outcome), chance)
    return Comparison(played, max(best, played, key=lambda value: value.rank))

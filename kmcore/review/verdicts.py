"""Judges one step, by the chance that it gave up."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from kmcore.review.backup import Comparison
from kmcore.values import ReviewedStep, Verdict

if TYPE_CHECKING:
    from kmcore.game import Game

# The least drop in chance for each verdict. A smaller one than NOISE is within the search's error.
NOISE, MISTAKE, BLUNDER = 0.07, 0.12, 0.2

_MAX_SCORE = 1000  # losses are reckoned within it, so that no forced win's score enters them


def judge(game: Game[Any], comparison: Comparison, turn: int, *, is_deciding: bool) -> ReviewedStep:
    """`game` is at the position before the step."""
    played, best = comparison.played.line, comparison.best.line
    loss = _bounded(best.score) - _bounded(played.score)
    verdict = _verdict(comparison, loss, is_deciding)
    is_fault = verdict != "best"
    best = best if is_fault else played
    reason = game._reason(played, best)
    return ReviewedStep(
        move=game._name(played.steps[0]),
        player=comparison.played.player,
        score=played.score,
        best=game._name(best.steps[0]),
        loss=max(loss, 1) if is_fault else 0,
        proven=comparison.is_proven,
        outcome=played.outcome,
        verdict=verdict,
        turn=turn,
        chance=comparison.played.chance,
        reason=reason,
        best_reason=game._reason(best, best) if is_fault else reason,
        pv=game._notation.write(best.steps) if is_fault else [],
    )


def _verdict(comparison: Comparison, loss: int, is_deciding: bool) -> Verdict:
    if is_deciding or (comparison.drop >= BLUNDER and not comparison.keeps_value):
        return "blunder"
    if comparison.drop >= MISTAKE:
        return "mistake"
    is_certain_loss = comparison.is_proven and loss > 0
    return "inaccuracy" if comparison.drop >= NOISE or is_certain_loss else "best"


def _bounded(score: int) -> int:
    return min(max(score, -_MAX_SCORE), _MAX_SCORE)

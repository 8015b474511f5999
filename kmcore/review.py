"""Reviews a game, in the same way for every kind: scores each step, and gives it a verdict."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from kmcore.budget import Budget
from kmcore.values import Player, Review, ReviewedStep, ReviewSummary, Verdict


class Scored(Protocol):
    """A line of play, with its score for the player who begins it."""

    @property
    def steps(self) -> list[int]: ...
    @property
    def score(self) -> int: ...
    @property
    def proven(self) -> bool: ...


class Comparison(NamedTuple):
    """The step played beside the best one. Scores are for the player who moved."""

    move: str
    player: Player
    score: int
    best: str
    best_score: int
    proven: bool  # both scores are exact


class Scale(NamedTuple):
    """What a game's scores mean."""

    decisive: int  # the least score that counts as winning
    mistake: int  # the least loss that is more than an inaccuracy

    def outcome(self, score: int) -> int:
        """The expected outcome: 1 if winning, -1 if losing, else 0."""
        return (score >= self.decisive) - (score <= -self.decisive)


def compare_all(
    count: int, compare: Callable[[int], Comparison], budget: Budget
) -> list[Comparison]:
    """Share the budget among a game's steps, which `compare` scores by their index."""

    def backward_pass(indexes: Sequence[int]) -> dict[int, Comparison]:
        # Last step first, so that each search finds later positions in the transposition table.
        found = {}
        for left, index in reversed(list(enumerate(indexes, 1))):
            with budget.limited(share=1 / left):
                found[index] = compare(index)
        return found

    comparisons = backward_pass(range(count))
    if not budget.spent:
        again = backward_pass([index for index in range(count) if not comparisons[index].proven])
        comparisons |= {index: step for index, step in again.items() if step.proven}
    return [comparisons[index] for index in range(count)]


def annotate(comparisons: Sequence[Comparison], scale: Scale) -> Review:
    steps = [_annotate_step(comparison, scale) for comparison in comparisons]
    total_loss = [sum(step.loss for step in steps if step.player == player) for player in (1, 2)]
    return Review(steps, ReviewSummary(total_loss, _deciding_step(steps, scale)))


def _annotate_step(step: Comparison, scale: Scale) -> ReviewedStep:
    loss = max(0, step.best_score - step.score)
    return ReviewedStep(
        move=step.move,
        player=step.player,
        score=step.score,
        best=step.best if loss else step.move,
        loss=loss,
        proven=step.proven,
        verdict=_verdict(step, loss, scale),
    )


def _verdict(step: Comparison, loss: int, scale: Scale) -> Verdict:
    if not loss:
        return "best"
    # An estimate that only just crosses the line between two outcomes is no evidence.
    significant = step.proven or loss >= scale.mistake
    if significant and scale.outcome(step.score) < scale.outcome(step.best_score):
        return "blunder"
    return "mistake" if loss >= scale.mistake else "inaccuracy"


def _deciding_step(steps: Sequence[ReviewedStep], scale: Scale) -> int | None:
    """The last blunder that led to the outcome with which the game ends."""
    outcomes = [scale.outcome(step.score) * (1 if step.player == 1 else -1) for step in steps]
    deciding = (
        number
        for number, step in enumerate(steps, 1)
        if step.verdict == "blunder" and outcomes[number - 1] == outcomes[-1]
    )
    return max(deciding, default=None)

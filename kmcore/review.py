"""Reviews a game, in the same way for every kind: scores each step, and gives it a verdict."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from kmcore.budget import Budget
from kmcore.slicing import Sliced, map_sliced
from kmcore.values import Outcome, Player, Review, ReviewedStep, ReviewSummary, Verdict

if TYPE_CHECKING:
    from kmcore.game import Game
    from kmcore.morris.tablebase.reader import Tablebase

_ANNOTATIONS_PER_SLICE = 200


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
    outcome: Outcome | None = None  # of the step played
    keeps_value: bool = False  # any loss comes only from a draw that the game's history allows


class Scale(NamedTuple):
    """What a game's scores mean."""

    decisive: int  # the least score that counts as winning
    mistake: int  # the least loss that is more than an inaccuracy

    def outcome(self, score: int) -> int:
        """The expected outcome: 1 if winning, -1 if losing, else 0."""
        return (score >= self.decisive) - (score <= -self.decisive)


def review_sliced(
    game: Game[Any], budget: Budget, tablebase: Tablebase | None = None
) -> Sliced[Review]:
    """`Game.review`, yielding after each step. It may be resumed on another thread."""
    replay = game.copy()._consulting(tablebase)

    def compare(index: int) -> Comparison:
        while len(replay._steps) > index:
            replay.pop()
        replay._push_known(game._steps[len(replay._steps) : index])
        best, played = replay._compare(budget, game._steps[index])
        return Comparison(
            move=game._name(game._steps[index]),
            player=replay._board.turn,
            score=played.score,
            best=game._name(best.steps[0]),
            best_score=best.score,
            proven=best.proven and played.proven,
            outcome=replay._outcome_of(played),
            keeps_value=replay._keeps_value(played),
        )

    comparisons = yield from _compare_all(len(game._steps), compare, budget)
    return (yield from annotate(comparisons, game._scale))


def _compare_all(
    count: int, compare: Callable[[int], Comparison], budget: Budget
) -> Sliced[list[Comparison]]:
    """Share the budget among a game's steps, which `compare` scores by their index."""

    def backward_pass(indexes: Sequence[int]) -> Sliced[dict[int, Comparison]]:
        # Last step first, so that each search finds later positions in the transposition table.
        found = {}
        for left in range(len(indexes), 0, -1):
            index = indexes[left - 1]
            with budget.limited(share=1 / left):
                found[index] = compare(index)
            yield
        return found

    comparisons = yield from backward_pass(range(count))
    if not budget.spent:
        unproven = [index for index in range(count) if not comparisons[index].proven]
        again = yield from backward_pass(unproven)
        comparisons |= {index: step for index, step in again.items() if step.proven}
    return [comparisons[index] for index in range(count)]


def annotate(comparisons: Sequence[Comparison], scale: Scale) -> Sliced[Review]:
    annotate_step = partial(_annotate_step, scale=scale)
    steps = yield from map_sliced(annotate_step, comparisons, _ANNOTATIONS_PER_SLICE)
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
        outcome=step.outcome,
        verdict=_verdict(step, loss, scale),
    )


def _verdict(step: Comparison, loss: int, scale: Scale) -> Verdict:
    if not loss:
        return "best"
    # An estimate that only just crosses the line between two outcomes is no evidence.
    significant = (step.proven or loss >= scale.mistake) and not step.keeps_value
    if significant and scale.outcome(step.score) < scale.outcome(step.best_score):
        return "blunder"
    return "mistake" if loss >= scale.mistake else "inaccuracy"


def _deciding_step(steps: Sequence[ReviewedStep], scale: Scale) -> int | None:
    """The last blunder that led to the outcome with which the game ends."""

    def outcome(step: ReviewedStep) -> int:
        return scale.outcome(step.score) * (1 if step.player == 1 else -1)

    for number in range(len(steps), 0, -1):
        step = steps[number - 1]
        if step.verdict == "blunder" and outcome(step) == outcome(steps[-1]):
            return number
    return None

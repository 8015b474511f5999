"""Turns a search's lines into the moves and hints that callers get. A part of `Game`."""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING, Any

from kmcore.budget import Budget
from kmcore.calibration.chance import EXACT, as_estimate
from kmcore.line import Line
from kmcore.values import Choice, RankedMove

if TYPE_CHECKING:
    from kmcore.game import Game


def choice_of(game: Game[Any], line: Line, budget: Budget) -> Choice:
    pv = game._notation.write(line.steps)
    return Choice(
        move=pv[0],
        score=line.score,
        win_in=line.win_in,
        proven=line.proven,
        outcome=line.outcome,
        chance=game._chance_model.chance(line),
        pv=pv,
        depth=line.depth,
        nodes=budget.nodes,
        time_ms=budget.elapsed_ms,
    )


def ranked_moves(game: Game[Any], lines: list[Line]) -> list[RankedMove]:
    # An unrounded estimate, or one beside a proof, could otherwise be out of order.
    chances = accumulate(map(game._chance_model.chance, lines), min)
    return [
        RankedMove(
            move=game._name(line.steps[0]),
            score=line.score,
            proven=line.proven,
            outcome=line.outcome,
            chance=EXACT[line.outcome] if line.outcome else as_estimate(chance),
            pv=game._notation.write(line.steps),
            reason=game._reason(line, lines[0]),
        )
        for line, chance in zip(lines, chances, strict=True)
    ]

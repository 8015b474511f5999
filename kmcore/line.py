"""What a search finds for one step, in any game."""

from typing import NamedTuple

from kmcore.values import Outcome


class Line(NamedTuple):
    """A principal variation, and its score for the player who begins it.

    The `outcome` may be proven where the score is not.
    """

    steps: list[int]
    score: int
    proven: bool
    outcome: Outcome | None
    depth: int = 0
    win_in: int | None = None
    fraction: float = 0  # what rounding took off an estimated score

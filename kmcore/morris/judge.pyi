from collections.abc import Sequence
from typing import Self

from typing_extensions import disjoint_base

from kmcore.morris.board import Board

@disjoint_base
class Judge:
    def __new__(
        cls,
        evaluation: Sequence[Sequence[int]],
        units: Sequence[Sequence[int]],
        ordering: Sequence[Sequence[int]],
    ) -> Self: ...
    def evaluate(self, board: Board) -> int: ...

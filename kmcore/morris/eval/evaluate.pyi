from collections.abc import Sequence
from typing import Self

from typing_extensions import disjoint_base

from kmcore.morris.rules.board import Board

@disjoint_base
class Evaluator:
    def __new__(cls, linear: Sequence[Sequence[int]], hidden: Sequence[Sequence[int]]) -> Self: ...
    def evaluate(self, board: Board) -> int: ...

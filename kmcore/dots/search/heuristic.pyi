from collections.abc import Iterable
from typing import Self

from typing_extensions import disjoint_base

from kmcore.budget import Budget
from kmcore.dots.rules.board import Board

@disjoint_base
class HeuristicSearch:
    def __new__(cls, board: Board, budget: Budget) -> Self: ...
    @property
    def depth(self) -> int: ...
    def rank(self, steps: Iterable[int], top: int) -> list[tuple[int, int]]: ...
    def principal_variation(self, step: int) -> list[int]: ...

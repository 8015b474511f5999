from typing import Self

from typing_extensions import disjoint_base

from kmcore.budget import Budget
from kmcore.dots.eval.parameters import Network

@disjoint_base
class TranspositionTable:
    def __new__(cls, size_bits: int = ...) -> Self: ...

@disjoint_base
class BaseKernel:
    def __new__(
        cls, rows: int, cols: int, budget: Budget, table: TranspositionTable, network: Network
    ) -> Self: ...
    @property
    def budget(self) -> Budget: ...

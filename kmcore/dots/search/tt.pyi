from typing import Self

from typing_extensions import disjoint_base

from kmcore.budget import Budget

@disjoint_base
class TranspositionTable:
    def __new__(cls, bucket_bits: int = ...) -> Self: ...

def table_for(budget: Budget) -> TranspositionTable: ...

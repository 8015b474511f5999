from typing import NamedTuple, Self

from typing_extensions import disjoint_base

from kmcore.budget import Budget
from kmcore.morris.board import Board
from kmcore.morris.judge import Judge
from kmcore.morris.settings import Settings

class Variation(NamedTuple):
    steps: list[int]
    score: int
    win_in: int | None
    proven: bool

class Analysis(NamedTuple):
    best: list[Variation]
    extra: Variation | None
    turns: int

@disjoint_base
class Searcher:
    def __new__(cls, table_bits: int, portable: bool = False) -> Self: ...
    def analyse(
        self,
        board: Board,
        judge: Judge,
        settings: Settings,
        budget: Budget,
        top: int = 1,
        extra: int | None = None,
    ) -> Analysis: ...

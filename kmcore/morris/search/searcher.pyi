from collections.abc import Iterable
from typing import NamedTuple, Self

from typing_extensions import disjoint_base

from kmcore.budget import Budget
from kmcore.morris.rules.board import Board
from kmcore.morris.search.networks import Networks
from kmcore.morris.search.params import SearchParams

class Variation(NamedTuple):
    steps: list[int]
    score: int
    win_in: int | None
    proven: bool

class Analysis(NamedTuple):
    best: list[Variation]
    turns: int

@disjoint_base
class Searcher:
    def __new__(cls, tt_bits: int, portable: bool = False) -> Self: ...
    def analyse(
        self,
        board: Board,
        networks: Networks,
        params: SearchParams,
        budget: Budget,
        top: int = 1,
        among: Iterable[int] | None = None,
        excluded: int | None = None,
        noise: int = 0,
        greed: int = 0,
    ) -> Analysis: ...

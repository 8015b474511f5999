from collections.abc import Iterable
from typing import Self

from typing_extensions import disjoint_base

from kmcore.budget import Budget
from kmcore.dots.board import Board
from kmcore.dots.book.lookup import Book
from kmcore.dots.table import Table

@disjoint_base
class Oracle:
    def __new__(cls, board: Board, budget: Budget, table: Table, book: Book | None) -> Self: ...
    def best(self, steps: Iterable[int]) -> tuple[int, int] | None: ...
    def takes_after(self, step: int) -> int | None: ...
    def steps_taking(
        self, steps: Iterable[int], wanted: int, most: int
    ) -> tuple[list[int], bool]: ...
    def most_treacherous(self, steps: Iterable[int], takes: int) -> int: ...
    def line(self, step: int, takes: int) -> list[int]: ...

from collections.abc import Iterable
from typing import Self

from typing_extensions import disjoint_base

from kmcore.dots.book.border_classes import BorderClasses
from kmcore.dots.rules.board import Board

RESIDUAL_BITS: tuple[int, ...]

@disjoint_base
class Book:
    def __new__(
        cls, rows: int, cols: int, depth: int, entries: bytes, residuals: Iterable[bytes] = ()
    ) -> Self: ...
    @property
    def depth(self) -> int: ...
    @property
    def size(self) -> tuple[int, int]: ...
    def has_children(self, board: Board) -> bool: ...

def section_sizes(classes: BorderClasses, drawn: int) -> list[int]: ...

from collections.abc import Mapping
from typing import Self

from typing_extensions import disjoint_base

from kmcore.dots.book.border_classes import BorderClasses

@disjoint_base
class Slice:
    def __new__(
        cls, classes: BorderClasses, border_class: int, solved: Mapping[int, Slice]
    ) -> Self: ...
    def values(self, drawn: int) -> bytes: ...

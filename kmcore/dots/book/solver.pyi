from collections.abc import Mapping
from typing import Self

from typing_extensions import disjoint_base

from kmcore.dots.book.classes import BorderClasses

@disjoint_base
class Table:
    def __new__(
        cls, classes: BorderClasses, border_class: int, solved: Mapping[int, Table]
    ) -> Self: ...
    def takes(self, drawn: int) -> bytes: ...

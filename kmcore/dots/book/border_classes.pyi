from typing import Self

from typing_extensions import disjoint_base

@disjoint_base
class BorderClasses:
    def __new__(cls, rows: int, cols: int) -> Self: ...
    @property
    def inner_count(self) -> int: ...
    @property
    def borders(self) -> list[int]: ...

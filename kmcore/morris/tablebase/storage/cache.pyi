from typing import Self

from typing_extensions import disjoint_base

from kmcore.morris.tablebase.storage.file import TableFile

@disjoint_base
class FrameCache:
    def __new__(cls, files: list[TableFile], limit: int) -> Self: ...
    @property
    def size(self) -> int: ...
    @property
    def limit(self) -> int: ...

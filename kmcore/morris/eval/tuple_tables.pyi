from typing import Self

from typing_extensions import disjoint_base

from kmcore.morris.rules.topology import Topology

ROW_COUNT: int
KIND_ROW_COUNT: int

@disjoint_base
class Tuples:
    def __new__(cls, topology: Topology) -> Self: ...
    @property
    def count(self) -> int: ...

from typing import Self

from typing_extensions import disjoint_base

from kmcore.morris.rules.topology import Topology

@disjoint_base
class Rules:
    def __new__(cls, topology: Topology, protect_mills: bool) -> Self: ...
    @property
    def topology(self) -> Topology: ...
    @property
    def protect_mills(self) -> bool: ...

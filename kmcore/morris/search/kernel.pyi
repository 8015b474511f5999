from typing import Self

from typing_extensions import disjoint_base

from kmcore.morris.rules.topology import Topology
from kmcore.morris.search.task import BaseKernel

@disjoint_base
class Kernel(BaseKernel):
    def __new__(cls, topology: Topology, protect_mills: bool) -> Self: ...

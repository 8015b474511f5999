from typing import Self

from typing_extensions import disjoint_base

from kmcore.morris.task import Solver
from kmcore.morris.topology import Topology

@disjoint_base
class Kernel(Solver):
    def __new__(cls, topology: Topology, protect_mills: bool) -> Self: ...

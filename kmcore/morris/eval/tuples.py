"""The n-tuples of nodes whose contents are the network's inputs.

A *line tuple* is two neighbours, the third node of their mill, and the partners of each neighbour
in its other mill on that face. A node on an edge of the cube, where faces meet, also has a *star
tuple*: itself and its six partners. Tuples that a symmetry of the board maps onto each other are
of one kind, and share their weights.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from kmcore.morris.rules.symmetry import symmetries_of
from kmcore.morris.rules.topology import Group, Topology


class NTuple(NamedTuple):
    kind: int
    nodes: Group
    is_line: bool


@cache
def tuples_of(topology: Topology) -> list[NTuple]:
    found: dict[frozenset[int], NTuple] = {}
    kinds = 0
    for nodes, is_line in _tuples_of_one_face(topology):
        if frozenset(nodes) not in found:
            for symmetry in symmetries_of(topology):
                image = tuple(symmetry[node] for node in nodes)
                found.setdefault(frozenset(image), NTuple(kinds, image, is_line))
            kinds += 1
    return list(found.values())


def _tuples_of_one_face(topology: Topology) -> Iterator[tuple[Group, bool]]:
    face = set(next(iter(topology.faces.values()), range(len(topology.names))))
    for mill in filter(face.issuperset, topology.mills):
        for end, middle, far_end in (mill, mill[::-1]):
            crossing = [
                partner
                for node in (end, middle)
                for other in topology.mills_through(node)
                if other != mill and face.issuperset(other)
                for partner in _partners(node, other)
            ]
            yield (end, middle, far_end, *crossing), True
    for node in sorted(face):
        if len(mills := topology.mills_through(node)) == 3:
            yield (node, *(partner for mill in mills for partner in _partners(node, mill))), False


def _partners(node: int, mill: Group) -> Group:
    """A neighbour first."""
    others = tuple(other for other in mill if other != node)
    return others[::-1] if node == mill[-1] else others

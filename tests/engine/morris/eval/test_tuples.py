from collections import Counter

import pytest

from kmcore.morris.eval.tuples import tuples_of
from kmcore.morris.rules.symmetry import symmetries_of
from kmcore.morris.rules.topology import TOPOLOGIES


@pytest.mark.parametrize(("board", "count"), [("cube", 48), ("classic", 16)])
def test_the_symmetries_map_mills_to_mills(board, count):
    topology = TOPOLOGIES[board]
    mills = set(map(frozenset, topology.mills))
    assert len(set(symmetries_of(topology))) == count
    for symmetry in symmetries_of(topology):
        assert {frozenset(symmetry[node] for node in mill) for mill in mills} == mills


@pytest.mark.parametrize(("board", "lines", "stars"), [("cube", 192, 20), ("classic", 32, 0)])
def test_each_line_of_each_face_and_each_node_on_an_edge_has_a_tuple(board, lines, stars):
    tuples = tuples_of(TOPOLOGIES[board])
    assert Counter(each.is_line for each in tuples) == +Counter({True: lines, False: stars})
    assert {len(set(each.nodes)) for each in tuples} == {7}
    ends = {frozenset(each.nodes[:2]) for each in tuples if each.is_line}
    assert ends == set(map(frozenset, TOPOLOGIES[board].lines))

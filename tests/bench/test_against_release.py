import sys
from itertools import islice

import pytest

from bench.against_release import SUITES, Usage, describe, race, searches


@pytest.mark.parametrize("suite", SUITES)
def test_an_installation_searches_the_same_nodes_as_itself(suite):
    ours, theirs = race(sys.executable, list(islice(searches(suite, nodes=2000), 3)))
    assert 2000 < ours.nodes == theirs.nodes <= 6000


def test_the_ratio_is_the_median_of_the_rounds():
    rounds = [(Usage(4_000_000, seconds), Usage(4_000_000, 2)) for seconds in (1, 8, 1.6)]
    assert describe(rounds) == (
        "1.250 times the other's speed (0.250 to 2.000); "
        "2.50 against 2.00 M nodes/s, with the same node counts"
    )

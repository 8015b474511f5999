from concurrent.futures import ThreadPoolExecutor

import pytest

from kmcore import Tablebase
from tests.engine.morris.tablebase.samples import random_games


@pytest.mark.parametrize("cache_mb", [0, 0.2])
def test_threads_share_a_small_cache_and_get_the_same_answers(tables, tablebase, cache_mb):
    boards = [game._board for game in random_games(tablebase, 40 if cache_mb else 4)]
    prober = Tablebase(tables, cache_mb)._prober
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(prober.step_values, boards * 2))
    assert answers == list(map(tablebase._prober.step_values, boards * 2))
    assert cache_mb * 2**19 <= prober.cache.size <= cache_mb * 2**20


@pytest.mark.parametrize("cache_mb", [-1, float("nan"), float("inf")])
def test_a_bad_size(tables, cache_mb):
    with pytest.raises(ValueError, match="cache_mb must be"):
        Tablebase(tables, cache_mb)

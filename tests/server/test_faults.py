import asyncio

import pytest

from bench.server import faults


@pytest.mark.full
def test_no_move_is_lost_or_doubled_while_everything_is_killed_in_turn(tmp_path):
    report = asyncio.run(faults.run(tmp_path, seconds=8))
    assert report.violations == []
    assert report.games >= faults.ROOMS
    assert report.confirmed_moves > faults.ROOMS
    assert report.retries > 0

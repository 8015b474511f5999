import asyncio

import pytest

from bench.server import faults
from bench.server.play import ROOMS


@pytest.mark.full
def test_no_move_is_lost_or_doubled_while_everything_is_killed_in_turn(tmp_path):
    report = asyncio.run(faults.run(tmp_path, seconds=8))
    assert report.violations == []
    assert report.play.games >= ROOMS
    assert report.play.confirmed_moves > ROOMS
    assert report.play.matches > 0
    assert report.play.rematches > 0
    assert report.retries.total() > 0

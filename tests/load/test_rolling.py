import asyncio

import pytest

from bench.server import rolling
from bench.server.play import ROOMS
from bench.server.simulation import STREAM_CLOSED

pytestmark = pytest.mark.full


def test_a_rolling_restart_loses_no_move_and_fails_no_search(tmp_path):
    report = asyncio.run(rolling.run(tmp_path, replacements=rolling.REPLICAS))
    assert report.violations == []
    assert report.play.confirmed_moves > ROOMS
    assert report.room_retries[STREAM_CLOSED] >= ROOMS
    assert report.searches["answered"] > 0


def test_without_a_drain_calls_fail_and_still_no_move_is_lost(tmp_path):
    report = asyncio.run(rolling.run(tmp_path, replacements=rolling.REPLICAS, drain_seconds=0))
    assert report.play.violations == []
    assert report.room_retries["no connection"] > 0

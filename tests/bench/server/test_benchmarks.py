"""Each benchmark of rooms runs, at its smallest, and its own checks hold."""

import sys
from pathlib import Path

import pytest

from tests.load.programs import run

pytestmark = pytest.mark.full


def bench(name, *arguments):
    status, output = run(sys.executable, "-m", f"bench.server.{name}", *arguments)
    assert status == 0, output
    return output


def test_moves_runs_the_untimed_cases_on_another_server_too():
    other = Path(sys.executable).with_name("kmserver")
    output = bench("moves", "--rounds", 1, "--server", other, "public", "round-25")
    titles = [line.partition(" move ")[0].strip() for line in output.splitlines()[:-1]]
    assert titles == ["dots, timed and public", "dots, in round 25", "dots, in round 25 [--server]"]


def test_the_lobby_is_measured_on_both_stores():
    output = bench("lobby", "--rooms", 1000, "--calls", 2)
    assert output.count("ratio") == 8
    assert output.count("once 900 have expired") == 4
    assert "never answered" not in output


def test_every_flag_is_measured():
    assert bench("flags", "--games", 4, "--clock-seconds", 3).startswith("4 flags")

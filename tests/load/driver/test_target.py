import pytest

from bench.load.driver.target import CannotRunError, remote_target
from bench.load.plan import read_plan
from tests.load.mock import mock
from tools.processes import HOST, free_port


def connect(url, *arguments):
    with remote_target(read_plan(["--url", url, *arguments]), url) as target:
        return target


def test_a_dead_server_is_explained():
    with pytest.raises(CannotRunError, match="no server answers at"):
        connect(f"http://{HOST}:{free_port()}")


def test_another_kind_of_server_is_explained():
    with mock(games=lambda: "<html>") as url, pytest.raises(CannotRunError, match="not a working"):
        connect(url)


def test_hidden_metrics_stop_a_soak_but_not_a_ramp():
    with mock() as url:
        assert connect(url).probes == {}
        with pytest.raises(CannotRunError, match="--metrics URL"):
            connect(url, "--soak", "1")

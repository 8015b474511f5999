import pytest

from bench.server.processes import Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture
def report(tmp_path):
    return tmp_path / "reports" / "load.html"

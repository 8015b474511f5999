import pytest

from tools.processes import Redis, Server


@pytest.fixture
def redis(tmp_path):
    """It saves nothing, so a busy disk can't turn a call into `store_unavailable`."""
    with Redis(tmp_path) as redis:
        yield redis


@pytest.fixture
def server(tmp_path, redis):
    with Server(tmp_path, redis_url=redis.url) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture
def report(tmp_path):
    return tmp_path / "reports" / "load.html"

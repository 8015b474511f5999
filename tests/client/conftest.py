import pytest

from kmclient import Client
from tools.processes import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), rate_limit=0) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture(scope="package")
def client(server):
    with Client(server.url) as client:
        yield client

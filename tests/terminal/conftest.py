import pytest

from kmclient import Client
from tests.client.matches import keyed_server
from tests.terminal.programs import User
from tools.processes import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), rate_limit=0) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture(scope="package")
def keyed(tmp_path_factory):
    with keyed_server(tmp_path_factory.mktemp("keyed")) as server:
        yield server


@pytest.fixture(scope="package")
def client(server):
    with Client(server.url) as client:
        yield client


@pytest.fixture
def user(server, tmp_path):
    with User(tmp_path / "user", server.url) as user:
        yield user


@pytest.fixture
def friend(server, tmp_path):
    with User(tmp_path / "friend", server.url) as friend:
        yield friend

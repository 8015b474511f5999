import pytest

from tests.client import conftest as shared
from tests.terminal.programs import User

client, keyed, server = shared.client, shared.keyed, shared.server


@pytest.fixture
def user(server, tmp_path):
    with User(tmp_path / "user", server.url) as user:
        yield user


@pytest.fixture
def friend(server, tmp_path):
    with User(tmp_path / "friend", server.url) as friend:
        yield friend

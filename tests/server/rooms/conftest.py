"""Each test here runs on two replicas with Redis, and on one server with the embedded store."""

import pytest

from tests.server.matches import API_KEYS, GAMES, new_clock
from tests.server.sites import site_with
from tests.server.streams import Sse, WebSocket

PRESENCE_TTL = 1.5
ROOM_TTL = 2
# Tests that wait for time to pass run on the embedded store only in the full suite.
WAITING_STORES = ["redis", pytest.param("sqlite", marks=pytest.mark.full)]


@pytest.fixture(scope="package", params=["redis", "sqlite"])
def site(request, tmp_path_factory):
    with site_with(request.param, tmp_path_factory.mktemp("site"), api_keys=API_KEYS) as site:
        yield site


@pytest.fixture(scope="module", params=WAITING_STORES)
def forgetful_site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("forgetful")
    with site_with(request.param, folder, presence_ttl=PRESENCE_TTL) as site:
        yield site


@pytest.fixture(scope="module", params=WAITING_STORES)
def expiring_site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("expiring")
    with site_with(request.param, folder, room_ttl=ROOM_TTL, presence_ttl=PRESENCE_TTL) as site:
        yield site


@pytest.fixture(params=[Sse, WebSocket])
def kind(request):
    return request.param


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture
def wish():
    """A kind of game that no other test asks for."""
    return {"game": "dots", "clock": new_clock()}

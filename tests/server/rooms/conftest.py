"""Each test here runs on two replicas with Redis, and on one server with the embedded store."""

import sys

import pytest

from tests.server.matches import API_KEYS, GAMES, new_clock
from tests.server.sites import site_with
from tests.server.streams import Sse, WebSocket

PRESENCE_TTL = 3  # a pong or a renewal is due within half of it
ROOM_TTL = 4
# Tests that wait for time to pass run on the embedded store only in the full suite.
WAITING_STORES = ["redis", pytest.param("sqlite", marks=pytest.mark.full)]

# On a busy machine, a crowd takes longer than a server waits for its store or the lobby's index.
PATIENT = """
from unittest.mock import patch
from kmserver import cli
patch("kmserver.stores.store._PATIENCE_SECONDS", 20).start()
patch("kmserver.stores.redis.batcher._TIMEOUT_SECONDS", 25).start()
patch("kmserver.rooms.lobby.indexer._PATIENCE_SECONDS", 20).start()
cli.main()
"""


def patient_site(store, folder, **settings):
    return site_with(store, folder, command=[sys.executable, "-c", PATIENT], **settings)


@pytest.fixture(scope="package", params=["redis", "sqlite"])
def site(request, tmp_path_factory):
    with patient_site(request.param, tmp_path_factory.mktemp("site"), api_keys=API_KEYS) as site:
        yield site


@pytest.fixture(scope="module", params=WAITING_STORES)
def forgetful_site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("forgetful")
    with patient_site(request.param, folder, presence_ttl=PRESENCE_TTL) as site:
        yield site


@pytest.fixture(scope="module", params=WAITING_STORES)
def expiring_site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("expiring")
    with patient_site(request.param, folder, room_ttl=ROOM_TTL, presence_ttl=PRESENCE_TTL) as site:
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

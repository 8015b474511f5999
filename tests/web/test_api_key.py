"""The page, with a server that requires an API key."""

import pytest
from playwright.sync_api import expect

from kmclient import Client, Link
from tests.client.matches import API_KEY
from tests.web.games import dots_after
from tools.processes import Server

pytestmark = pytest.mark.full

NEEDS_KEY = "This server requires an API key"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = {"api_keys": f"site:{API_KEY}", "require_api_key": "true", "rate_limit": 0}
    with Server(tmp_path_factory.mktemp("keyed"), **settings) as server:
        yield server


def test_it_says_so_and_two_players_play_on(visit):
    tab = visit()
    tab.expect_in_each_language("#overlay", NEEDS_KEY, "klucza API", "cheie API")
    expect(tab["#status"]).to_be_empty()
    expect(tab["#new-game"]).to_be_hidden()
    tab.check_accessibility()
    tab["#overlay-action"].click()
    tab.play("a1-b1")
    expect(tab["#hint"]).to_be_disabled()
    tab.load(dots_after("a1-b1 a1-a2 a2-b2 b1-b2", rows=1, cols=1))
    tab.expect_status("Coral wins")
    expect(tab["#start-review"]).to_be_hidden()
    tab.press("Online")
    tab.expect_text("#lobby-text", NEEDS_KEY)
    for name in ("Play a stranger", "Create a room"):
        expect(tab.button(name)).to_be_disabled()


def test_an_invite_and_its_seat_work(visit, server):
    with Client(server.url, api_key=API_KEY) as site:
        host = site.create_room("dots", seat=2)
        tab = visit(str(Link(site.url, host.room.id, host.invite)))
        tab.play("a1-b1")
        host.move("a2-b2")
        tab.page.reload()
        tab.press("Lobby", "Return")
        tab.play("a3-b3")
        expect(tab["#turns button"]).to_have_count(3)
        assert "a3-b3" in tab.exported()

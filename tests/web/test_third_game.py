"""The page, with a server that has a third game."""

from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

import kmweb
import tests.nim

UNKNOWN = "can't show that game"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with tests.nim.nim_server(tmp_path_factory.mktemp("nim")) as server:
        yield server


def test_without_a_view_it_says_so_and_leaves_the_seat_free(tab, visit, server):
    tab.upload(b'[Game "nim"] 1xRow')
    expect(tab["#failure"]).to_contain_text(UNKNOWN)
    host = httpx.post(f"{server.url}/v1/rooms", json={"game": "nim"}).json()
    room = host["room"]["id"]
    for fragment in (f"room={room}", f"room={room}&invite={host['invite']}"):
        guest = visit(f"{server.url}/#{fragment}")
        expect(guest["#overlay"]).to_contain_text(UNKNOWN)
    assert httpx.get(f"{server.url}/v1/rooms/{room}").json()["status"] == "waiting"
    guest.press("Two players")
    guest.play("a1-b1")


def test_one_view_is_all_that_it_needs(tab):
    registry = (Path(kmweb.__file__).parent / "js/games/index.js").read_text()
    registry = 'import nim from "./nim/view.js";' + registry.replace("morris })", "morris, nim })")
    view = Path(tests.nim.__file__).with_name("view.js")
    script = {"content_type": "text/javascript"}
    tab.page.route("**/games/index.js", lambda route: route.fulfill(body=registry, **script))
    tab.page.route("**/games/nim/view.js", lambda route: route.fulfill(path=view, **script))
    tab.page.reload()
    tab.press("Nim", "Two players", "3xRow", "3xRow")
    expect(tab["#board"]).to_contain_text("4 left")
    tab.press("Undo")
    expect(tab["#board"]).to_contain_text("7 left")
    tab.press("Hint")
    expect(tab["#hint-text"]).to_have_text("Try 3xRow. With perfect play you win.")
    tab.press("2xRow", "3xRow", "2xRow")
    tab.expect_status("Coral wins")
    tab.press("Review the game")
    expect(tab["#review-summary"]).to_contain_text("Step 3, by Gold, decided")

"""Whole games in Firefox and in WebKit, by real clicks and keys. No page may log an error."""

import shutil
import sys
from pathlib import Path

import pytest

import kmweb
from kmclient import Client, Link
from kmcore import Dots, Morris
from tests.samples import read_lines
from tests.web import drivers
from tools.processes import Server

pytestmark = pytest.mark.full

DESKTOP, PHONE = (1280, 900), (500, 800)  # MiniBrowser's toolbar allows no narrower window
COLOURS = {1: "Gold", 2: "Coral"}

STATUS_HAS = "(text) => document.querySelector('#status')?.textContent.includes(text)"
EXISTS = "(selector) => document.querySelector(selector) !== null"
OWNERS = """() => Object.fromEntries(
  [...document.querySelectorAll("[data-cell]:not([data-owner=''])")].map(
    ({ dataset }) => [dataset.cell, Number(dataset.owner)],
  ),
)"""
LISTENER = """
window.errorsHeard = [];
const hear = (what) => errorsHeard.push(String(what));
console.error = hear;
addEventListener("error", ({ message, target }) => hear(message ?? target.outerHTML), true);
addEventListener("unhandledrejection", ({ reason }) => hear(reason));
addEventListener("securitypolicyviolation", ({ violatedDirective }) => hear(violatedDirective));
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its page listens for errors before it does anything else, as WebKit's driver has no log."""
    folder = tmp_path_factory.mktemp("server")
    page = shutil.copytree(Path(kmweb.__file__).parent, folder / "kmweb")
    (page / "js" / "listener.js").write_text(LISTENER)
    (page / "js" / "faulty.js").write_text('Promise.reject("rejected"); throw Error("thrown");')
    html = (page / "index.html").read_text()
    listening = html.replace("<head>", '<head><script src="js/listener.js"></script>')
    (page / "index.html").write_text(listening)
    # With -m, the working folder comes first on the import path.
    with Server(folder, [sys.executable, "-m", "kmserver"]) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture(scope="module", params=[drivers.firefox, drivers.webkit])
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as driver:
        yield driver


@pytest.fixture
def window(driver, server):
    """It begins on a page of the server that has no script, with nothing stored."""
    driver.open(f"{server.url}/docs")
    driver.evaluate("() => localStorage.clear()")
    driver.resize(*DESKTOP)
    yield driver
    errors = driver.evaluate("() => errorsHeard")
    driver.open("about:blank")
    assert errors == []


def store(window, name, **fields):
    write = "(key, item) => localStorage.setItem(key, JSON.stringify(item))"
    window.evaluate(write, f"kmcore.{name}", {"format": 1, **fields})


def begin(window, server, game, mode, options):
    spec = {"game": game, "options": options, "position": None, "moves": []}
    store(window, "preferences", game=game, mode=mode, language="en", cubeView="cube")
    store(window, f"{game}.{mode}", spec=spec, level="easy", paused=False, clocks=[0, 0])
    window.open(server.url)


def cell(name):
    return f"[data-cell='{name}']"


def play(window, move, names, on_cube=False):
    """Click the cells of one step, and wait until the server has confirmed it."""
    for name in names:
        window.wait_for(EXISTS, f"{cell(name)}[aria-disabled=false]")
        if on_cube:  # it may have turned by itself, and then refuses a click for a moment
            window.click(".cube .segments button", name[0])
        window.click(f"{cell(name)} .reach")
    owner = "[data-owner='']" if move.startswith("x") else ":not([data-owner=''])"
    window.wait_for(EXISTS, cell(names[-1]) + owner)


def shortest_game(board):
    """Of the reference games that are won from the empty board, with a capture on the way."""
    games = [
        game
        for game in read_lines("morris-games.jsonl")
        if game["options"]["board"] == board and not game.get("position")
        if game["result"] and game["result"]["winner"]
        if any(move.startswith("x") for move in game["moves"])
    ]
    return min(games, key=lambda game: len(game["moves"]))


def test_dots_against_the_computer(window, server):
    begin(window, server, "dots", "computer", {"rows": 3, "cols": 3})
    window.wait_for(STATUS_HAS, "Your turn")
    window.evaluate("(selector) => document.querySelector(selector).focus()", cell("b2-c2"))
    window.press("ArrowUp")
    focused = window.evaluate("() => document.activeElement.dataset.cell")
    assert focused not in (None, "b2-c2")
    window.press("Enter")
    window.wait_for(EXISTS, f"{cell(focused)}[data-owner='1']")
    edge_or_end = """() => document.querySelector("#status").textContent.includes("wins")
      ? "end"
      : document.querySelector("[data-cell][aria-disabled=false]")?.dataset.cell"""
    while (edge := window.wait_for(edge_or_end)) != "end":  # nine boxes allow no draw
        play(window, edge, [edge])
    owners = window.evaluate(OWNERS)
    assert (owners.keys(), set(owners.values())) == (set(Dots(3, 3).legal_moves), {1, 2})


@pytest.mark.parametrize("board", ["classic", "cube"])
def test_morris_between_two_players(window, server, board):
    sample = shortest_game(board)
    begin(window, server, "morris", "shared", sample["options"])
    for move in sample["moves"]:
        play(window, move, move.removeprefix("x").split("-"), on_cube=board == "cube")
    window.wait_for(STATUS_HAS, f"{COLOURS[sample['result']['winner']]} wins")
    game = Morris(**sample["options"])
    game.play(sample["moves"])
    assert window.evaluate(OWNERS) == game.state().pieces


def test_an_online_game_by_an_invite_link_on_a_phone(window, server):
    store(window, "preferences", language="en")
    window.resize(*PHONE)
    game = Dots(1, 3)
    with Client(server.url) as client:
        host = client.create_room("dots", {"rows": 1, "cols": 3}, seat=2, require_presence=False)
        window.open(str(Link(server.url, host.room.id, host.invite)))
        window.wait_for(STATUS_HAS, "Your turn")
        while game.turn:
            move = game.best_move("medium", seed=1).move
            if game.turn == 1:
                play(window, move, [move])
            else:
                host.move(move)
            game.push(move)
        window.wait_for(STATUS_HAS, "wins")
        assert client.room(host.room.id).state.moves == game.moves
    assert window.evaluate(OWNERS) == game.state().edges
    assert window.evaluate("() => document.documentElement.scrollWidth <= innerWidth")


def test_every_unfolded_face_is_on_a_phones_board(window, server):
    store(window, "preferences", game="morris", mode="shared", cubeView="net")
    window.resize(*PHONE)
    window.open(server.url)
    window.wait_for("""() => {
      const bottomOf = (element) => element.getBoundingClientRect().bottom;
      const faces = [...document.querySelectorAll(".net svg")];
      const board = document.querySelector("#board");
      return faces.filter((face) => bottomOf(face) <= bottomOf(board)).length === 6;
    }""")


def test_each_kind_of_error_is_heard(window, server):
    window.open(server.url)
    window.evaluate("""() => {
      console.error("logged");
      document.body.setAttribute("style", "color: red");
      document.body.append(Object.assign(new Image(), { src: "missing.png" }));
      const script = document.createElement("script");
      document.body.append(Object.assign(script, { src: "js/faulty.js" }));
    }""")
    heard = window.wait_for("() => errorsHeard.length >= 5 && errorsHeard.splice(0)")
    for sign in ("logged", "style-src", "missing.png", "thrown", "rejected"):
        assert sum(sign in error for error in heard) == 1, heard

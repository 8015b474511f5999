"""The programs in docs/examples.md, as they stand on the page."""

import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx

from kmclient import Client, Clock, Spec
from tests.client.matches import API_KEY
from tools.processes import Server, wait_until

PAGE = (Path(__file__).parents[2] / "docs" / "examples.md").read_text()
BACKEND, BOT = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
BOARD = {"rows": 3, "cols": 3}


@contextmanager
def bot(server, log, source=BOT):
    """Gives the process, and a function that waits for its line about its nth game."""
    environment = os.environ | {"KM_SERVER": server.url, "KM_API_KEY": API_KEY}

    def game(number):
        def is_told():
            assert child.poll() is None, log.read_text()
            return log.read_text().count("\n") >= number

        wait_until(is_told, f"game {number}", 60)
        return log.read_text().splitlines()[number - 1].split(", ")

    with log.open("w") as output:
        command = [sys.executable, "-c", source]
        child = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
    try:
        yield child, game
    finally:
        child.kill()
        child.wait()


def test_the_backend_hands_out_seats_and_learns_the_result(keyed, monkeypatch):
    monkeypatch.setenv("KM_SERVER", keyed.url)
    monkeypatch.setenv("KM_API_KEY", API_KEY)
    exec(BACKEND, site := {})
    with site["client"], Client(keyed.url) as browser, ThreadPoolExecutor() as pool:
        room_id, tokens = site["start_game"](7, "Ana", "Bo")
        ending = pool.submit(site["await_result"], room_id)
        ana, bo = (browser.join(room_id, token=tokens[name]) for name in ("Ana", "Bo"))
        ana.move("a1-b1")
        bo.resign()
        *result, record = ending.result(30)
        assert result == [7, "Ana", "resigned"]
        assert '[Player2 "Bo"]' in record
        assert browser.state(Spec(record=record)).moves == ["a1-b1"]


def test_the_bot_is_short():
    assert len(BOT.splitlines()) <= 30


def test_two_bots_meet_and_play_through_rate_limits(tmp_path):
    with (
        Server(tmp_path, api_keys=f"bots:{API_KEY}:0.1", rate_limit=1) as server,
        bot(server, tmp_path / "one") as (_, one),
        bot(server, tmp_path / "other") as (_, other),
    ):
        winner, loser = sorted([one(1), other(1)], reverse=True)
        assert (winner[1:], loser) == (["won", "all_boxes"], [winner[0], "lost", "all_boxes"])
        assert re.search(r'"(429|rate_limited)".* [1-9]', httpx.get(f"{server.url}/metrics").text)


def test_the_bot_goes_on_after_a_cancel_an_abort_and_its_own_timeout(tmp_path):
    hasty = BOT.replace("Clock(60, 1)", "Clock(5)")

    def host(seat):
        """A room that is waiting before the bot looks, with a stream that keeps it listed."""
        made = site.create_room("dots", BOARD, seat=seat, clock=Clock(5), public=True)
        next(rooms := made.watch())
        return made, rooms

    with (
        Server(tmp_path, api_keys=f"site:{API_KEY}") as server,
        Client(server.url, api_key=API_KEY) as site,
    ):
        (cancelled, first), (aborted, _second), (won, third) = host(1), host(1), host(2)
        with bot(server, tmp_path / "log", hasty) as (child, game):
            next(room for room in first if room.status == "playing")
            site.cancel(cancelled.room.id)
            assert game(1) == [aborted.room.id, "no winner", "aborted"]

            room = next(room for room in third if room.state.moves)
            child.send_signal(signal.SIGSTOP)
            won.move(room.state.legal[0])
            next(room for room in third if room.state.result)
            child.send_signal(signal.SIGCONT)
            assert game(2) == [won.room.id, "lost", "timeout"]
            wait_until(lambda: site.lobby("dots").rooms, "the bot's next room")

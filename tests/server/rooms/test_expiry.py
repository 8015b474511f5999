import time
from datetime import UTC, datetime

from bench.server.client import new_key
from tests.server.calls import refused
from tests.server.matches import CLOCK, ms
from tests.server.rooms.conftest import ROOM_TTL
from tests.server.sites import clocks, connected
from tests.server.streams import Sse, WebSocket
from tools.processes import wait_until


def test_an_unused_room_vanishes_however_it_is_watched(expiring_site):
    host, guest = expiring_site.pair()
    with host.follow(WebSocket) as seat, guest.follow(Sse), guest.spectator().follow(Sse) as other:
        refused(guest.spectator().get(after=other.room["seq"], wait=20), 404, "not_found")
        assert datetime.now(UTC) >= datetime.fromisoformat(seat.room["expires_at"])
        assert seat.ending() == other.ending() == ("expired", {"id": host.id})
    host.cannot("move", "not_found", 404, move="a1-b1")
    wait_until(lambda: expiring_site.stored(host.id) is None, "the room to be deleted")


def test_an_action_keeps_a_room_alive(expiring_site):
    host = expiring_site.create()
    for _ in range(6):
        time.sleep(ROOM_TTL * 0.2)
        host.elsewhere().do("rematch")
    assert host.look()["round"] == 7


def test_what_prolongs_a_room_and_what_does_not(site):
    host, guest = site.pair()
    key = new_key()

    def prolongs(act):
        before = host.spectator().look()["expires_at"]
        time.sleep(0.003)
        act()
        return host.spectator().look()["expires_at"] != before

    def leave():
        guest.follow(Sse).close()
        host.until(lambda room: not all(connected(room)))

    assert prolongs(lambda: host.do("move", move="a1-b1", key=key))
    assert not prolongs(lambda: host.do("move", move="a1-b1", key=key))
    assert not prolongs(lambda: host.cannot("move", "not_your_turn", move="a1-a2"))
    assert not prolongs(guest.look)
    assert not prolongs(leave)
    assert prolongs(guest.look)


def test_a_room_outlasts_its_running_clock_but_not_a_stopped_one(expiring_site):
    running, _ = expiring_site.pair(clock=CLOCK)
    waiting = expiring_site.create(clock=CLOCK)
    resigned, _ = expiring_site.pair(clock=CLOCK)
    resigned.do("resign")
    time.sleep(ROOM_TTL + 0.1)
    room = running.spectator().elsewhere().look()
    assert ms(room["expires_at"]) == ms(room["now"]) + 60_000 - clocks(room)[0] + ROOM_TTL * 1000
    for gone in (waiting, resigned):
        refused(gone.get(), 404, "not_found")

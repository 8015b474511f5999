import time
from concurrent.futures import ThreadPoolExecutor

from tests.server.calls import refused
from tests.server.sites import Person, connected, timeless
from tests.server.streams import Sse


def test_a_stream_brings_each_listener_the_whole_room(site, kind):
    host, guest = site.pair()
    with guest.follow(kind) as seat, guest.spectator().follow(kind) as spectator:
        assert timeless(seat.room) == timeless(host.look())
        moved = host.do("move", move="a1-b1")
        for stream, you in [(seat, 2), (spectator, None)]:
            event, room = stream.next()
            assert (event, room["you"], timeless(room)) == ("room", you, timeless(moved))


def test_a_stream_never_goes_back_and_ends_on_the_latest(site, kind):
    host = site.create()
    with host.spectator().elsewhere().follow(kind) as stream, ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda each: each.do("rematch"), [host, host.elsewhere()] * 20))
        assert stream.until(lambda room: room["round"] == 41)["seq"] == host.look()["seq"]


def test_a_stream_can_be_refused(site, kind):
    with Person(site, 0, "0" * 32).open(kind) as stream:
        assert stream.next() == ("refused", "not_found")
    with Person(site, 0, site.create().id, "wrong").open(kind) as stream:
        assert stream.next() == ("refused", "bad_token")


def test_closing_a_stream_disconnects_its_seat_at_once(site, kind):
    host, guest = site.pair()
    with host.follow(kind) as stream:
        with guest.follow(kind):
            guest.look()
        assert connected(stream.until(lambda room: not all(connected(room)))) == [True, False]
        host.cannot("move", "opponent_away", move="a1-b1")
        with guest.follow(kind):
            stream.until(lambda room: all(connected(room)))
            host.do("move", move="a1-b1")


def test_a_new_stream_on_any_replica_replaces_the_older(site, kind):
    host, guest = site.pair()
    with host.follow(kind) as older, host.elsewhere().follow(kind) as newer:
        assert older.next() == ("replaced", {"id": host.id})
        assert newer.connection != older.connection
        older.close()
        time.sleep(0.1)
        room = guest.look()
        assert (connected(room), room["seq"]) == ([True, True], older.room["seq"])
        host.do("move", move="a1-b1")
        assert newer.next()[1]["version"] == 1


def test_a_reconnect_keeps_its_connection(site, kind):
    host, guest = site.pair()
    with host.follow(kind) as lost:
        pass
    guest.until(lambda room: not all(connected(room)))
    with host.elsewhere().follow(kind, resume=lost.connection) as resumed:
        assert (resumed.connection, connected(resumed.room)) == (lost.connection, [True, True])


def test_the_stream_that_a_reconnect_left_behind_changes_nothing(site, kind):
    host, guest = site.pair()
    with host.follow(kind) as old, host.elsewhere().follow(kind, resume=old.connection):
        assert old.next() == ("replaced", {"id": host.id})
        old.close()
        time.sleep(0.1)
        assert connected(guest.look()) == [True, True]


def test_a_sleeping_tab_never_steals_the_seat_back(site, kind):
    host = site.create()
    with host.follow(kind) as asleep:
        pass
    with host.elsewhere().follow(kind) as awake:
        for resume in (asleep.connection, "never issued", "999999999999999-a"):
            with host.open(kind, resume=resume) as woken:
                assert woken.next() == ("replaced", {"id": host.id})
        host.do("rematch")
        assert awake.next()[0] == "room"
    with host.open(kind, resume=asleep.connection) as woken:
        assert woken.next()[0] == "replaced"


def test_sse_is_not_buffered_and_ends_after_replaced(site):
    host = site.create()
    with host.follow(Sse) as older, host.follow(Sse):
        assert older.response.headers["content-type"].startswith("text/event-stream")
        assert older.response.headers["x-accel-buffering"] == "no"
        assert (older.next()[0], older.next()) == ("replaced", None)


def test_a_long_poll_returns_when_seq_differs(site):
    host, guest = site.pair()
    seq = host.look()["seq"]
    assert guest.look(after=seq + 5, wait=25)["seq"] == seq
    with ThreadPoolExecutor() as threads:
        polls = [threads.submit(p.look, after=seq, wait=25) for p in (guest, guest.spectator())]
        time.sleep(0.2)
        assert not any(poll.done() for poll in polls)
        host.do("move", move="a1-b1")
        rooms = [poll.result(10) for poll in polls]
    assert [(room["version"], room["you"]) for room in rooms] == [(1, 2), (1, None)]
    assert connected(host.look()) == [True, True]


def test_a_long_poll_ends_with_its_wait_and_replaces_no_stream(site):
    host = site.create()
    with host.follow(Sse) as stream:
        started = time.monotonic()
        assert host.look(after=0, wait=0.2)["seq"] == 0
        assert time.monotonic() - started >= 0.19
        host.do("rematch")
        assert stream.next()[0] == "room"
    refused(host.get(after=0, wait=26), 422, "invalid_request")

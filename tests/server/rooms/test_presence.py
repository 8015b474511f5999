import ctypes
import json
import socket
import struct
import sys
import time
from datetime import datetime

import pytest

from bench.server.client import new_key
from tests.server.matches import listed_ids, new_clock, under_way
from tests.server.rooms.conftest import PRESENCE_TTL
from tests.server.sites import clocks, connected, site_with
from tests.server.streams import Sse, WebSocket
from tools.processes import wait_until

SO_ATTACH_FILTER = 26
BPF_RETURN = 6


def go_deaf(connection):
    """Have this socket drop every packet that comes for it, as a dead link would."""
    keep_nothing = ctypes.create_string_buffer(struct.pack("HBBI", BPF_RETURN, 0, 0, 0))
    program = struct.pack("HL", 1, ctypes.addressof(keep_nothing))
    connection.setsockopt(socket.SOL_SOCKET, SO_ATTACH_FILTER, program)


def seconds_between(early, late):
    early, late = (datetime.fromisoformat(room["now"]) for room in (early, late))
    return (late - early).total_seconds()


def test_a_silent_seat_goes_away_holds_up_the_game_and_the_other_is_told(forgetful_site):
    host, guest = forgetful_site.pair()
    with host.follow(WebSocket) as stream:
        last_call = guest.look()
        away = stream.until(lambda room: not all(connected(room)))
        assert connected(away) == [True, False]
        assert seconds_between(last_call, away) > PRESENCE_TTL - 0.2
        # The clock was charged up to the deadline, and stands from there.
        assert clocks(away)[0] - clocks(last_call)[0] <= PRESENCE_TTL * 1000
        time.sleep(0.05)
        assert clocks(host.look()) == clocks(away)
        host.cannot("move", "opponent_away", move="a1-b1")
        guest.look()
        host.do("move", move="a1-b1")


def test_a_stream_keeps_its_seat_connected_without_a_change(forgetful_site):
    host, guest = forgetful_site.pair()
    with host.follow(Sse), guest.follow(WebSocket) as stream:
        room = host.spectator().look(after=stream.room["seq"], wait=2 * PRESENCE_TTL)
    assert (room["seq"], connected(room)) == (stream.room["seq"], [True, True])
    assert room["expires_at"] == stream.room["expires_at"]


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("resume", {}),
        ("join", {}),
        ("move", {"move": "a1-b1"}),
        ("resign", {"version": 7}),
        ("move", {"unknown": 1}),
    ],
)
def test_any_call_with_the_token_connects_its_seat_even_if_refused(site, action, fields):
    host, guest = site.pair()
    guest.follow(Sse).close()
    away = host.until(lambda room: not all(connected(room)))
    guest.post(action, **fields)
    back = host.look()
    assert (connected(back), back["seq"], back["version"]) == ([True, True], away["seq"] + 1, 0)


@pytest.mark.parametrize("body", ["{", "[]"])
def test_even_a_body_that_is_no_object_connects_its_seat(site, body):
    host = site.create()
    host.follow(Sse).close()
    host.until(lambda room: not any(connected(room)))
    url, headers = (
        f"{host.server.url}/v1/rooms/{host.id}/move",
        {"Authorization": f"Bearer {host.token}"},
    )
    assert site.http.post(url, content=body, headers=headers).is_client_error
    assert connected(host.spectator().look())[0]


def test_a_stream_that_opens_just_before_a_deadline_is_told_on_time(site):
    host = site.create()
    room = json.loads(site.stored(host.id))
    room["seats"][0]["present_until"] = round(time.time() * 1000) + 500
    site.store(host.id, json.dumps(room).encode())
    with host.spectator().elsewhere().follow(Sse) as stream:
        first = stream.room
        # A replica that slept on would look only after its longest silence, 15 s.
        assert seconds_between(first, stream.until(lambda room: not any(connected(room)))) < 10


def test_a_repeated_join_connects_its_seat(site):
    host = site.create()
    join = {"invite": host.invite, "key": new_key()}
    with Sse(host.server.port, host.id, host.spectator().do("join", **join)["token"]).start():
        pass
    host.until(lambda room: not all(connected(room)))
    assert connected(host.spectator().elsewhere().do("join", **join)["room"]) == [True, True]


def test_presence_need_not_be_required(site):
    host, guest = site.pair(require_presence=False)
    guest.follow(Sse).close()
    host.until(lambda room: not all(connected(room)))
    moved = host.do("move", move="a1-b1")
    time.sleep(0.02)
    assert clocks(host.look())[1] > clocks(moved)[1]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a socket filter")
def test_a_dead_link_disconnects_its_seat(forgetful_site, kind):
    host, guest = forgetful_site.pair()
    with host.follow(kind) as stream, guest.follow(kind) as dying:
        go_deaf(dying.socket)
        assert connected(stream.until(lambda room: not all(connected(room)))) == [True, False]


def test_a_dead_server_disconnects_its_seats(tmp_path):
    with site_with("redis", tmp_path, presence_ttl=PRESENCE_TTL) as site:
        host, guest = site.pair()
        with host.follow(Sse) as stream, guest.follow(WebSocket):
            guest.server.kill()
            killed = host.look()
            away = stream.until(lambda room: not all(connected(room)))
    assert connected(away) == [True, False]
    assert clocks(away)[0] - clocks(killed)[0] <= PRESENCE_TTL * 1000


def test_sse_has_a_heartbeat(forgetful_site):
    with forgetful_site.create().follow(Sse) as stream:
        assert stream.response.readline() == b": heartbeat\n"


@pytest.mark.full
def test_the_heartbeat_comes_every_ten_seconds_by_default(site):
    with site.create().follow(Sse) as stream:
        started = time.monotonic()
        assert stream.response.readline() == b": heartbeat\n"
        assert time.monotonic() - started > 9


def test_an_open_stream_is_never_claimed_against(forgetful_site):
    absent, claimer = under_way(forgetful_site)
    host, guest = under_way(forgetful_site)
    with guest.follow(WebSocket):
        absent.look()  # so that it has been silent for less long than the stream
        wait_until(lambda: claimer.post("claim").is_success, "the claim")
        host.cannot("claim", "too_early")


def test_a_stream_keeps_its_room_listed(forgetful_site):
    clock = new_clock()
    held = forgetful_site.create(clock=clock, public=True)
    with held.follow(WebSocket):
        forgetful_site.create(clock=clock, public=True)
        wait_until(lambda: listed_ids(forgetful_site, clock) == [held.id], "the silent host to go")

"""Readers who are slow or many, and servers that stop."""

import json
import signal
import socket
from contextlib import ExitStack

import pytest

from tests.server.calls import call, refused
from tests.server.sites import connected, site_with
from tests.server.streams import Sse, WebSocket, open_socket
from tools.processes import HOST, wait_until

MAX_SPECTATORS = 100


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hub")
    with site_with("redis", folder, max_spectators=MAX_SPECTATORS, presence_ttl=3600) as site:
        yield site


@pytest.mark.full
def test_a_silent_reader_holds_up_nobody_and_skips_to_the_latest(site):
    host = site.create(game="morris")
    rounds = 8000  # their Rooms are more than the system's buffers hold
    rematch = json.dumps(call("room.rematch", {"id": host.id, "token": host.token}))
    with socket.socket() as silent, open_socket(host.server.port) as busy:
        silent.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        silent.connect((HOST, host.server.port))
        silent.sendall(f"GET /v1/rooms/{host.id}/events HTTP/1.0\r\n\r\n".encode())
        for _ in range(rounds):
            busy.send(rematch)
            busy.recv(15)
        silent.settimeout(15)
        with silent.makefile() as lines:
            seen = 0
            while f'"round":{rounds + 1},' not in (line := lines.readline()):
                assert line
                seen += line.startswith("data:")
    assert 0 < seen < rounds * 0.75


def test_spectators_never_crowd_out_a_seat(site):
    host, guest = site.pair()
    spectator = host.spectator()
    with ExitStack() as stack:
        crowd = [stack.enter_context(spectator.follow(Sse)) for _ in range(MAX_SPECTATORS)]
        for kind in (Sse, WebSocket):
            with spectator.open(kind) as late:
                assert late.next() == ("refused", "overloaded")
        seq = spectator.look()["seq"]
        refused(spectator.get(after=seq, wait=5), 503, "overloaded")
        assert host.look(after=seq, wait=0.01)["seq"] == seq
        seats = [stack.enter_context(each.follow(WebSocket)) for each in (host, guest.elsewhere())]
        host.do("move", move="a1-b1")
        for stream in (*seats, *crowd):
            stream.until(lambda room: room["version"] == 1)
    wait_until(lambda: spectator.get(after=spectator.look()["seq"], wait=0.01).is_success, "room")


def test_the_last_stream_of_a_room_leaves_no_subscription(site, kind):
    host = site.create()
    with site.redis.client() as client:
        with host.follow(kind):
            assert client.pubsub_channels(f"*{host.id}*")
        wait_until(lambda: not client.pubsub_channels(f"*{host.id}*"), "the unsubscription")


def test_a_subscription_that_was_given_up_does_not_replace_its_retry(site):
    host = site.create()
    stalled = host.elsewhere().server
    with open_socket(stalled.port) as abandoned:
        stalled.send_signal(signal.SIGSTOP)
        abandoned.send(json.dumps(call("room.subscribe", {"id": host.id, "token": host.token})))
        abandoned.socket.shutdown(socket.SHUT_RDWR)
    with host.follow(WebSocket) as retry:
        stalled.send_signal(signal.SIGCONT)
        for _ in range(3):
            host.elsewhere().do("rematch")
            assert retry.next()[0] == "room"


def test_a_server_that_stops_closes_its_streams_and_their_seats_are_away(site):
    host, guest = site.pair()
    other = site.create()
    with host.follow(Sse) as sse, other.follow(WebSocket) as websocket:
        host.server.stop()
        assert sse.ending() is websocket.ending() is None
    assert connected(guest.look()) == [False, True]
    assert connected(other.spectator().elsewhere().look()) == [False, False]
    host.server.start()

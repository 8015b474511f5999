"""What SIGTERM does."""

import json
import signal
import socket

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from bench.server.plain_http import TEXT, frame
from tests.server.calls import call, ok, refused
from tests.server.network.peers import connect, websocket
from tests.server.searches import UNSOLVABLE, begin_searches, until_searches
from tests.server.sites import serving
from tests.server.streams import Sse, WebSocket, open_socket
from tools.processes import HOST, Redis, Server, wait_until

DISCOVER = json.dumps(call("rpc.discover")).encode()
SEARCH = UNSOLVABLE | {"time_ms": 5000}


def test_a_search_under_way_is_answered_in_full_and_the_exit_is_clean(tmp_path):
    with Server(tmp_path) as server, begin_searches(server, body=SEARCH) as connection:
        server.stop()
        assert json.load(connection.getresponse())["degraded"] is False
        assert server._child.returncode == 0
        assert "Traceback" not in server.log


def test_a_request_that_is_stuck_does_not_spoil_the_exit(tmp_path):
    with Server(tmp_path) as server, socket.create_connection((HOST, server.port)) as stuck:
        stuck.sendall(b"POST /v1/state HTTP/1.1\r\nContent-Length: 9\r\n\r\n{")
        ok(httpx.get(f"{server.url}/healthz"))
        server.stop()
        assert '"error"' not in server.log


def test_a_socket_answers_what_it_has_begun_and_begins_no_more(tmp_path):
    with serving(tmp_path) as site:
        host, server = site.create(), site.servers[0]
        with host.follow(WebSocket) as stream, host.spectator().follow(Sse) as spectator:
            stream.client.send(json.dumps(call("ai.move", SEARCH, id="begun")))
            until_searches(server, 1)
            server.send_signal(signal.SIGTERM)
            assert spectator.ending() is None
            stream.client.send(json.dumps(call("games.list", id="late")))
            late, begun = (json.loads(stream.client.recv(15)) for _ in range(2))
            assert late["error"]["data"]["code"] == "overloaded"
            assert begun["result"]["move"]
            with pytest.raises(ConnectionClosed, match="1012"):
                stream.client.recv(15)


def test_while_it_drains_it_is_unready_but_serves(tmp_path):
    with serving(tmp_path, drain_seconds=6) as site:
        host, guest = site.pair()
        with guest.follow(Sse) as stream:
            host.server.send_signal(signal.SIGTERM)
            ready = f"{host.server.url}/readyz"
            wait_until(lambda: site.http.get(ready).status_code != 200, "unreadiness")
            refused(site.http.get(ready), 503, "overloaded")
            ok(site.http.get(f"{host.server.url}/healthz"))
            moved = host.post("move", move="a1-b1")
            assert (moved.status_code, moved.headers["connection"]) == (200, "close")
            stream.until(lambda room: room["version"] == 1)
            assert stream.ending() is None


def test_a_reply_under_way_is_stored_before_the_exit(tmp_path):
    with Redis(tmp_path) as redis, serving(tmp_path, redis, replicas=1) as site:
        host = site.create(mode="computer", seat=2, **UNSOLVABLE)
        host.server.stop()
        assert json.loads(site.stored(host.id))["version"] == 1


def test_without_redis_it_stays_ready_and_can_still_stop(tmp_path):
    with Redis(tmp_path) as redis, serving(tmp_path, redis, replicas=1) as site:
        host = site.create()
        with host.follow(WebSocket), open_socket(host.server.port):
            redis.kill()
            refused(host.get(), 503, "store_unavailable")
            ok(httpx.get(f"{host.server.url}/readyz"))
            ok(httpx.post(f"{host.server.url}/v1/ai/move", json={"game": "dots"}))
            host.server.stop()
        assert host.server._child.returncode == 0


def test_readers_that_are_stuck_do_not_spoil_the_exit(tmp_path):
    batch = b"[%s]" % b",".join([DISCOVER] * 50)
    request = b"POST /rpc HTTP/1.1\r\nContent-Length: %d\r\n\r\n%s" % (len(batch), batch)
    with Server(tmp_path) as server, connect(server) as http, websocket(server) as ws:
        http.sendall(request * 10)
        ws.sendall(frame(TEXT, batch) * 10)
        for each in (http, ws):
            assert each.recv(1)
        server.stop()
        assert server.exit_status == 0
        assert '"reason":"shutdown"' in server.log
        assert '"error"' not in server.log
        assert "Traceback" not in server.log

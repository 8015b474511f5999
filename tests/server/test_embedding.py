"""The app without the kmserver command: under plain uvicorn, alone or mounted in another app."""

import json
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from kmclient import Client
from kmserver.operations import OPERATIONS
from tests.server.calls import call, ok, refused
from tools.processes import Redis, Server

ROOT = Path(__file__).parents[2]


@contextmanager
def under_uvicorn(folder, factory, **settings):
    options = f'--factory --port "$KM_PORT" --app-dir "{ROOT}"'
    command = ["sh", "-c", f'exec "{sys.executable}" -m uvicorn {factory} {options}']
    with Server(folder, command, **settings) as server:
        yield server
        server.stop()
        assert "Traceback" not in server.log


@pytest.fixture(
    scope="module",
    params=[
        ("kmserver.app:create_app", "", "sqlite"),
        ("tests.server.host_app:mounted", "/games", "sqlite"),
        ("tests.server.host_app:mounted", "/games", "redis"),
        ("tests.server.host_app:mounted_with_lifespan", "/games", "redis"),
    ],
    ids=["plain", "mounted", "mounted-on-redis", "mounted-with-lifespan"],
)
def http(request, tmp_path_factory):
    (factory, prefix, store), folder = request.param, tmp_path_factory.mktemp("embedded")
    with (
        Redis(folder) as redis,
        under_uvicorn(folder, factory, redis_url=redis.url if store == "redis" else "") as server,
        httpx.Client(base_url=server.url + prefix, timeout=30) as http,
    ):
        yield http


def test_a_room_is_played_and_pushed(http):
    seat = ok(http.post("/v1/rooms", json={"game": "dots", "mode": "computer"}), 201)
    params = {"id": seat["room"]["id"], "token": seat["token"]}
    with connect(str(http.base_url.join("ws").copy_with(scheme="ws")), proxy=None) as socket:
        socket.send(json.dumps(call("room.subscribe", params)))
        assert "result" in json.loads(socket.recv(15))
        assert "result" in ok(http.post("/rpc", json=call("room.move", params | {"move": "a1b1"})))
        while json.loads(socket.recv(15))["params"]["version"] < 2:
            pass


def test_the_pages_and_the_schema_know_the_prefix(http):
    prefix = http.base_url.path.rstrip("/")
    for path in ("/", "/js/main.js", "/docs", "/readyz", "/metrics"):
        assert http.get(path).status_code == 200
    servers = ok(http.get("/openapi.json")).get("servers", [{"url": ""}])
    assert servers == [{"url": prefix}]
    assert f" {prefix}/docs " in refused(http.get("/nowhere"), 404, "not_found")["detail"]


def test_the_python_client_takes_the_prefix(http):
    with Client(str(http.base_url)) as client:
        assert "dots" in [each.game for each in client.games()]


def test_a_body_that_uvicorn_drops_is_not_taken_for_an_empty_one(http):
    seat = ok(http.post("/v1/rooms", json={"game": "dots", "mode": "computer"}), 201)
    room = f"/v1/rooms/{seat['room']['id']}"
    offer = {"Connection": "Upgrade", "Upgrade": "h2c", "Authorization": f"Bearer {seat['token']}"}
    with httpx.Client(base_url=http.base_url) as once:
        response = once.post(f"{room}/resign", json={"version": 7}, headers=offer)
    assert response.status_code == 400
    assert ok(http.get(room))["status"] == "playing"


def test_added_middleware_sees_every_route(tmp_path):
    with under_uvicorn(tmp_path, "tests.server.host_app:guarded") as server:
        for verb, path in [("POST", "/rpc"), *(each.route.split() for each in OPERATIONS.values())]:
            assert httpx.request(verb, server.url + path).status_code == 418

import itertools
import json

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from kmserver.operations import OPERATIONS
from kmserver.settings import read_settings
from tests.server.calls import call, ok, refused
from tests.server.searches import metric
from tests.server.streams import open_socket
from tools.processes import Server, wait_until

OLD, NEW, SMALL, FREE = (letter * 22 for letter in "onsf")
KEYS = f"site:{OLD}:0.05, site:{NEW}:0.05,small:{SMALL}:0.1 ,free:{FREE}:0,"
ADDRESSES = (f"192.0.2.{number}" for number in itertools.count(1))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = {"api_keys": KEYS, "require_api_key": "true", "trusted_proxies": "127.0.0.1"}
    with Server(tmp_path_factory.mktemp("keys"), rate_limit=1, **settings) as server:
        yield server
        server.stop()
        assert "Traceback" not in server.log
        assert not [secret for secret in (OLD, NEW, SMALL, FREE, "x" * 22) if secret in server.log]


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, headers={"X-Forwarded-For": next(ADDRESSES)}) as client:
        yield client


def create(http, secret):
    headers = {"X-API-Key": secret, "X-Forwarded-For": next(ADDRESSES)}
    return http.post("/v1/rooms", json={"game": "dots"}, headers=headers)


def test_a_name_is_one_client_from_any_address_and_by_either_secret(http):
    statuses = [create(http, secret).status_code for secret in (OLD, NEW, OLD, NEW)]
    assert statuses == [201, 201, 201, 429]
    ok(create(http, SMALL), 201)


def test_a_scale_of_zero_lifts_the_limits(server, http):
    batch = [call("room.create", {"game": "dots"})] * 50
    for _ in range(3):
        replies = ok(http.post("/rpc", json=batch, headers={"X-API-Key": FREE}))
        assert all("result" in reply for reply in replies)
    assert metric(server, "api_key_calls_total", key="free", code="ok") >= 150
    wait_until(lambda: '"client":"free"' in server.log, "the log")


@pytest.mark.parametrize("secret", ["x" * 22, FREE[:-1], "", "é".encode()])
@pytest.mark.parametrize("route", ["GET /v1/games", "POST /rpc", "GET /", "GET /healthz"])
def test_a_wrong_key_is_refused_anywhere(http, secret, route):
    headers = {"X-API-Key": secret, "Origin": "https://site.example"}
    response = http.request(*route.split(), headers=headers)
    refused(response, 401, "bad_api_key")
    assert response.headers["access-control-allow-origin"] == "*"


def test_a_handshake_carries_the_key(server):
    def ask(headers):
        with open_socket(server.port, additional_headers=headers) as socket:
            socket.send(json.dumps(call("ai.move", {"game": "dots"})))
            return json.loads(socket.recv(15))

    assert "result" in ask({"X-API-Key": FREE})
    assert ask({})["error"]["data"]["code"] == "bad_api_key"
    with pytest.raises(InvalidStatus, match="401"):
        ask({"X-API-Key": "x" * 22})


def test_only_searching_and_making_rooms_need_a_key(http):
    replies = ok(http.post("/rpc", json=[call(name, id=name) for name in OPERATIONS]))
    errors = {reply["id"]: reply["error"]["data"]["code"] for reply in replies if "error" in reply}
    needy = {name for name, code in errors.items() if code == "bad_api_key"}
    assert needy == {"ai.move", "ai.hint", "ai.review", "room.create", "lobby.match"}
    refused(http.post("/v1/ai/move", json={"game": "dots"}), 401, "bad_api_key")


def test_the_list_of_games_tells_a_caller_who_needs_a_key(http):
    assert ok(http.get("/v1/games"))["needs_api_key"] is True
    assert ok(http.get("/v1/games", headers={"X-API-Key": FREE}))["needs_api_key"] is False


def test_seats_invites_and_watching_work_without_one(http):
    host = ok(create(http, FREE), 201)
    room = f"/v1/rooms/{host['room']['id']}"
    ok(http.post(f"{room}/join", json={"invite": host["invite"]}))
    seat = {"Authorization": f"Bearer {host['token']}"}
    ok(http.post(f"{room}/move", json={"move": "a1-b1"}, headers=seat))
    assert ok(http.get(room))["version"] == 1


def test_a_server_without_keys_leaves_the_header_to_its_gateway(tmp_path):
    with Server(tmp_path) as server:
        ok(httpx.get(f"{server.url}/v1/games", headers={"X-API-Key": "the gateway's"}))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (OLD, "entry 1: expected NAME:SECRET"),
        (f"a:{NEW},{OLD}:a", "entry 2: a secret has 22"),
        (f":{OLD}", "a name has"),
        (f"a\x1b:{OLD}", "a name has"),
        (f"a:{OLD}é", "ASCII"),
        (f"a:{OLD}:-1", "a scale"),
        (f"a:{OLD}:nan", "a scale"),
        (f"a:{NEW}:{OLD}", "a scale"),
        (f"a:{OLD}:1:2", "expected NAME:SECRET"),
        (f"a:{OLD},b:{OLD}", "entry 2: its secret is also"),
        (" , ", "KM_API_KEYS has none"),
    ],
)
def test_bad_keys_stop_the_server_without_showing_a_secret(keys, cause, capsys):
    with pytest.raises(SystemExit):
        read_settings([], {"KM_API_KEYS": keys, "KM_REQUIRE_API_KEY": "true"})
    error = capsys.readouterr().err
    assert cause in error
    assert OLD not in error

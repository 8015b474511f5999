import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.server.calls import call, ok
from tests.server.streams import open_socket
from tools.processes import Server


@pytest.fixture
def socket(server):
    with open_socket(server.port) as socket:
        yield socket


def ask(socket, message):
    socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
    return receive(socket)


def receive(socket):
    return json.loads(socket.recv(15))


def create(socket):
    seat = ask(socket, call("room.create", {"game": "dots"}))["result"]
    return {"id": seat["room"]["id"], "token": seat["token"]}


def test_calls_batches_and_notifications_work_as_on_rpc(http, socket):
    notification = {"jsonrpc": "2.0", "method": "games.list"}
    batch = [call("games.state", {"game": "dots"}), notification, call("nothing", id=2)]
    socket.send(json.dumps(notification))
    assert ask(socket, batch) == ok(http.post("/rpc", json=batch))
    assert ask(socket, json.dumps(call("rpc.discover")).encode())["result"]["openrpc"]


@pytest.mark.parametrize(
    ("message", "code"),
    [("{", "bad_json"), ("", "bad_json"), (b"\xff", "bad_json"), (" " * 262_145, "too_large")],
    ids=["unfinished", "empty", "binary", "large"],
)
def test_a_bad_message_is_answered_and_the_socket_lives(socket, message, code):
    assert ask(socket, message)["error"]["data"]["code"] == code
    assert "result" in ask(socket, call("games.list"))


def test_a_huge_message_closes_the_socket(socket):
    with pytest.raises(ConnectionClosed):
        ask(socket, " " * 2_000_000)


def test_a_slow_call_holds_up_no_other(socket):
    seat = create(socket)
    socket.send(json.dumps(call("room.get", seat | {"after": 0, "wait": 25}, id="slow")))
    assert ask(socket, call("games.list", id="quick"))["id"] == "quick"
    replies = [ask(socket, call("room.rematch", seat)), receive(socket)]
    assert [reply["result"]["round"] for reply in replies] == [2, 2]


def test_calls_sent_without_waiting_all_run_in_order(socket):
    seat = create(socket)
    for version in range(100):
        socket.send(json.dumps(call("room.rematch", seat | {"version": version})))
    assert sorted(receive(socket)["result"]["version"] for _ in range(100)) == list(range(1, 101))


def test_one_socket_follows_several_rooms_and_no_push_comes_before_its_reply(socket):
    seats = [create(socket), create(socket)]
    batch = [call(method, seat) for seat in seats for method in ("room.subscribe", "room.rematch")]
    replies = ask(socket, batch)
    assert all("result" in reply for reply in replies)
    rounds = {reply["result"]["room"]["id"]: 0 for reply in replies[::2]}
    socket.send(
        json.dumps([{"jsonrpc": "2.0", "method": "room.rematch", "params": s} for s in seats])
    )
    while set(rounds.values()) != {3}:
        room = receive(socket)["params"]
        rounds[room["id"]] = room["round"]


def test_too_many_slow_calls_are_refused_and_the_socket_is_still_read(socket):
    seat = create(socket)
    for _ in range(100):
        socket.send(json.dumps(call("room.get", {"id": seat["id"], "after": 0, "wait": 25})))
    assert {receive(socket)["error"]["data"]["code"] for _ in range(68)} == {"overloaded"}
    replies = [ask(socket, call("room.rematch", seat)), *(receive(socket) for _ in range(32))]
    assert {reply["result"]["round"] for reply in replies} == {2}


def test_a_socket_that_subscribes_again_is_pushed_each_room_once(http, socket):
    seat = create(socket)
    for _ in range(3):
        assert "result" in ask(socket, call("room.subscribe", {"id": seat["id"]}))
    for round in (2, 3):
        ok(http.post("/rpc", json=call("room.rematch", seat)))
        assert receive(socket)["params"]["round"] == round


def test_subscribing_needs_the_socket(http):
    error = ok(http.post("/rpc", json=call("room.subscribe", {"id": "any"})))["error"]
    assert error["code"] == -32601
    assert "/ws" in error["message"]


def test_narrowed_cors_applies_to_the_socket(tmp_path):
    with Server(tmp_path, cors_origins="https://a.example") as server:
        for origin in ("https://a.example", server.url, None):
            with open_socket(server.port, origin=origin) as socket:
                assert "result" in ask(socket, call("games.list"))
        with pytest.raises(InvalidStatus), open_socket(server.port, origin="https://b.example"):
            pass

import pytest

from tests.server.calls import call, ok

NOTIFICATION = {"jsonrpc": "2.0", "method": "games.list"}


def rpc(http, message):
    return ok(http.post("/rpc", json=message))


def failure(reply):
    assert set(reply) == {"jsonrpc", "id", "error"}
    return reply["id"], reply["error"]["code"], reply["error"]["data"]["code"]


@pytest.mark.parametrize("id", [0, -1, 1.5, "", "x", None])
def test_a_call_gives_what_rest_gives(http, id):
    spec = {"game": "dots", "moves": "a1-b1"}
    result = ok(http.post("/v1/state", json=spec))
    assert rpc(http, call("games.state", spec, id)) == {
        "jsonrpc": "2.0",
        "id": id,
        "result": result,
    }


def test_an_error_carries_the_problem_that_rest_gives(http):
    spec = {"game": "dots", "moves": "a1-b1 a1-b1"}
    error = rpc(http, call("games.state", spec))["error"]
    assert error["code"] == -32000
    assert error["data"] == http.post("/v1/state", json=spec).json()


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ([], (None, -32600, "invalid_request")),
        (7, (None, -32600, "invalid_request")),
        ({"method": "games.list"}, (None, -32600, "invalid_request")),
        (call("games.list") | {"jsonrpc": 2}, (1, -32600, "invalid_request")),
        (call(5), (1, -32600, "invalid_request")),
        (call("games.list", id=True), (None, -32600, "invalid_request")),
        (call("games.list", id=[1]), (None, -32600, "invalid_request")),
        (call("games.list", "text"), (1, -32600, "invalid_request")),
        (call("games.lost"), (1, -32601, "not_found")),
        (call("games.state", ["dots"]), (1, -32602, "invalid_request")),
        (call("games.state", {"gmae": "dots"}), (1, -32602, "invalid_request")),
        (call("games.board", {"game": "chess"}), (1, -32000, "not_found")),
        ([NOTIFICATION] * 51, (None, -32000, "too_large")),
        (call("games.state", {"record": " " * 300_000}), (None, -32000, "too_large")),
    ],
)
def test_errors(http, message, expected):
    assert failure(rpc(http, message)) == expected


@pytest.mark.parametrize("body", ["", '{"jsonrpc": "2.0", "method'])
def test_a_parse_error(http, body):
    assert failure(ok(http.post("/rpc", content=body))) == (None, -32700, "bad_json")


@pytest.mark.parametrize(
    "message",
    [
        NOTIFICATION,
        [NOTIFICATION] * 2,
        NOTIFICATION | {"method": "x"},
        NOTIFICATION | {"params": [1]},
    ],
)
def test_notifications_get_no_answer_even_when_they_fail(http, message):
    response = http.post("/rpc", json=message)
    assert (response.status_code, response.content) == (204, b"")


def test_a_batch_answers_each_call_by_itself(http):
    good, bad, unknown = rpc(http, [call("games.list"), NOTIFICATION, 3, call("x", id=4)])
    assert good["result"]["games"]
    assert failure(bad) == (None, -32600, "invalid_request")
    assert failure(unknown) == (4, -32601, "not_found")


def test_a_batch_may_hold_fifty_calls(http):
    replies = rpc(http, [call("games.list", id=id) for id in range(50)])
    assert [reply["id"] for reply in replies if "result" in reply] == list(range(50))


@pytest.mark.parametrize("id", [str(2**64), str(-(2**63) - 1), "1" * 100, "1.10", "1e2"])
@pytest.mark.parametrize("form", ["%s", "\ufeff %s", "[3, %s]"])
@pytest.mark.parametrize("method", ['"games.list"', '"nothing"', "5"])
def test_a_number_as_id_comes_back_as_it_was_written(http, id, form, method):
    message = form % f'{{"params": {{}}, "jsonrpc": "2.0", "id" : {id} , "method": {method}}}'
    assert f'"id":{id},' in http.post("/rpc", content=message.encode()).text

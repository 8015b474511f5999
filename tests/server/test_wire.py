import json

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from kmcore import Result
from kmcore.slicing import run_to_end
from kmserver import wire
from kmserver.operations import OPERATIONS
from kmserver.problems import ProblemError
from tests.server.calls import call, ok, refused

LIMIT = 256 * 1024
SPEC = b'{"game": "dots"}'


@pytest.mark.parametrize(
    "body",
    [b"{", b"game=dots", b'{"game": "\xff"}', b'{"game": "\\ud800"}', b'{"seed": NaN}', b"{} {}"],
)
def test_bad_json(http, body):
    refused(http.post("/v1/state", content=body), 400, "bad_json")


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "text/plain", "a/b; c"])
def test_a_body_is_json_whatever_its_type(http, kind):
    assert ok(http.post("/v1/state", content=SPEC, headers={"Content-Type": kind}))["turn"] == 1


def test_a_byte_order_mark_is_passed_over(http):
    assert ok(http.post("/v1/state", content=b"\xef\xbb\xbf" + SPEC))["turn"] == 1


def test_the_size_limit_is_exact(http):
    ok(http.post("/v1/state", content=SPEC.ljust(LIMIT)))
    refused(http.post("/v1/state", content=SPEC.ljust(LIMIT + 1)), 413, "too_large")


def test_a_chunked_body_is_limited_too(http):
    refused(http.post("/v1/state", content=(b" " * 65536 for _ in range(40))), 413, "too_large")


@pytest.mark.parametrize(
    ("depth", "status", "code"),
    [(32, 422, "invalid_request"), (33, 413, "too_large"), (100_000, 413, "too_large")],
)
def test_the_nesting_limit_is_exact(http, depth, status, code):
    body = '{"game": "dots", "moves": %s}' % ("[" * (depth - 1) + "]" * (depth - 1))
    refused(http.post("/v1/state", content=body), status, code)


@pytest.mark.parametrize(
    ("count", "status", "code"), [(5000, 422, "invalid_request"), (5001, 413, "too_large")]
)
def test_the_limit_on_arrays_and_objects_is_exact(http, count, status, code):
    refused(http.post("/v1/state", json={"moves": [[]] * (count - 2)}), status, code)


@given(st.text('[]{}",:\\a'), st.sampled_from([32, 33]))
def test_no_string_hides_or_adds_nesting(text, depth):
    value = text
    for _ in range(depth):
        value = [text, value]
    message = json.dumps(value).encode()
    if depth == 32:
        assert wire.decode(message) == value
    else:
        with pytest.raises(ProblemError, match="nested"):
            wire.decode(message)


def test_only_commas_between_items_make_a_list_long():
    wire.check_list_lengths(json.dumps({"moves": 'a1,\\",' * 20_000}).encode())
    wire.check_list_lengths(json.dumps(dict.fromkeys(range(20_000), 1)).encode())
    with pytest.raises(ProblemError, match="10000 steps"):
        wire.check_list_lengths(json.dumps({"moves": [":"] * 20_000}).encode())


@pytest.mark.parametrize("count", [0, 1, 200, 201, 1000])
def test_a_list_encoded_in_slices_is_the_same(count):
    items = [Result(1, str(number)) for number in range(count)]
    assert wire.encode([run_to_end(wire.encode_sliced(items))]) == wire.encode([items])


def test_brackets_in_text_are_not_nesting(http):
    moves = '{ \\" ' + "[" * 100 + " } a1-b1"
    assert ok(http.post("/v1/state", json={"game": "dots", "moves": moves}))["moves"] == ["a1-b1"]


@pytest.mark.parametrize("join", [list, " ".join])
@pytest.mark.parametrize(
    ("steps", "status", "code"), [(10_000, 422, "illegal_move"), (10_001, 413, "too_large")]
)
def test_the_move_limit_is_exact(http, join, steps, status, code):
    spec = {"game": "dots", "moves": join(["a1-b1"] * steps)}
    refused(http.post("/v1/state", json=spec), status, code)


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


@pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)
@hypothesis_settings(max_examples=40)
@given(data=st.data())
def test_no_value_in_any_field_breaks_the_server(http, operation, data):
    name = data.draw(st.sampled_from([*operation.fields, "other"]))
    quick = {"time_ms": 1} if "time_ms" in operation.fields else {}
    value = data.draw(ANY_JSON)
    params = {**operation.example, name: value, **quick}
    reply = ok(http.post("/rpc", content=json.dumps(call(operation.name, params))))
    assert "result" in reply or reply["error"]["data"]["status"] < 500


@given(body=st.binary(), path=st.sampled_from(["/v1/state", "/rpc"]))
def test_no_bytes_break_the_server(http, body, path):
    assert http.post(path, content=body).status_code < 500

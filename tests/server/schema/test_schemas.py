import re
import subprocess
import sys
from pathlib import Path

import jsonschema_rs
import pytest

import kmcore
from kmcore import GAMES
from kmserver.operations import OPERATIONS
from kmserver.problems import CODES
from tests.server.calls import call, ok


@pytest.fixture(scope="module")
def openapi(http):
    return ok(http.get("/openapi.json"))


@pytest.fixture(scope="module")
def openrpc(http):
    return ok(http.post("/rpc", json=call("rpc.discover") | {"params": []}))["result"]


def fits(document, schema, value):
    return jsonschema_rs.is_valid(schema | {"components": document["components"]}, value)


def test_both_documents_hold_every_operation(openapi, openrpc):
    routes = [route for path in openapi["paths"].values() for route in path.values()]
    assert openapi["openapi"].startswith("3.1.")
    assert [route["operationId"] for route in routes] == list(OPERATIONS)
    assert [method["name"] for method in openrpc["methods"]] == list(OPERATIONS)


def test_openrpc_examples_fit_their_params(openrpc):
    for method in openrpc["methods"]:
        params = {param["name"]: param for param in method["params"]}
        example = {param["name"]: param["value"] for param in method["examples"][0]["params"]}
        assert {name for name in params if params[name]["required"]} <= example.keys()
        for name, value in example.items():
            assert fits(openrpc, params[name]["schema"], value), (method["name"], name)


@pytest.mark.parametrize("game", GAMES)
def test_the_schema_of_a_state_needs_every_field(http, openapi, game):
    response = openapi["paths"]["/v1/state"]["post"]["responses"]["200"]
    schema = response["content"]["application/json"]["schema"]
    state = ok(http.post("/v1/state", json={"game": game}))
    assert fits(openapi, schema, state)
    for name in state:
        assert not fits(openapi, schema, {each: state[each] for each in state if each != name})


@pytest.mark.parametrize(
    ("body", "valid"),
    [
        ({"game": "dots", "time_ms": None, "options": {"rows": None}}, True),
        ({"record": "a1-b1"}, True),
        ({}, False),
        ({"game": "chess"}, False),
        ({"game": "dots", "options": {"rows": 8}}, False),
        ({"game": "dots", "time_ms": 10_001}, False),
        ({"game": "dots", "colour": 1}, False),
    ],
)
def test_the_schema_of_a_request(openapi, body, valid):
    content = openapi["paths"]["/v1/ai/move"]["post"]["requestBody"]["content"]
    assert fits(openapi, content["application/json"]["schema"], body) == valid


@pytest.mark.full
@pytest.mark.parametrize("seated", [False, True])
def test_schemathesis_finds_nothing(server, http, tmp_path, seated):
    config = Path(__file__).with_name("schemathesis.toml")
    options = []
    if seated:  # so that its calls get past the door of a room
        seat = ok(http.post("/v1/rooms", json={"game": "dots", "mode": "computer"}), 201)
        text = f'{config.read_text()}"path.id" = "{seat["room"]["id"]}"\n'
        (config := tmp_path / config.name).write_text(text)
        options = ["--include-tag", "room", "--header", f"Authorization: Bearer {seat['token']}"]
        options += ["--exclude-operation-id", "room.cancel"]  # which would leave it no room
    command = [sys.executable, "-m", "schemathesis.cli", "--config-file", config, "run", *options]
    ended = subprocess.run(
        [*command, f"{server.url}/openapi.json"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=400,
    )
    assert ended.returncode == 0, ended.stdout + ended.stderr


def test_openrpc_names_the_server_as_the_caller_reaches_it(server, http, openrpc):
    assert openrpc["servers"][0]["url"] == f"{server.url}/rpc"
    headers = {"Host": "games.invalid", "X-Forwarded-Proto": "https"}
    behind = ok(http.post("/rpc", json=call("rpc.discover"), headers=headers))["result"]
    urls = [each["url"] for each in behind["servers"]]
    assert urls == ["https://games.invalid/rpc", "wss://games.invalid/ws"]


def test_the_lists_of_codes_are_whole_and_leave_room(openapi):
    def listed(name):
        known, _ = openapi["components"]["schemas"][name]["anyOf"]
        assert fits(openapi, {"$ref": f"#/components/schemas/{name}"}, "of_a_later_release")
        return set(known["enum"])

    root = Path(kmcore.__file__).parent
    source = [root / "dots/explain/reasons.py", root / "morris/explain/hints.py"]
    lines = re.findall(
        r"^ +(?:return |Gain\.|Effect\.).*", "".join(map(Path.read_text, source)), re.M
    )
    assert listed("HintReason") == set(re.findall(r'"(\w+)"', "".join(lines)))
    assert listed("ResultReason") >= {"all_boxes", "ko", "no_progress", "resigned", "aborted"}
    assert listed("ErrorCode") == set(CODES)

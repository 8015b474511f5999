import json
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import httpx
import pytest

from tests.server.calls import call, ok
from tests.server.searches import metric
from tests.server.streams import open_socket
from tools.processes import Server, wait_until


def entry(server, id):
    wait_until(lambda: f'"{id}"' in server.log, "the log")
    return next(json.loads(line) for line in server.log.splitlines() if f'"{id}"' in line)


def test_a_call_is_logged_under_the_id_in_its_response(server, http):
    response = http.post("/v1/state", json={"game": "chess"})
    logged = entry(server, response.headers["x-request-id"])
    assert (logged["operation"], logged["code"]) == ("games.state", "invalid_request")
    assert (logged["level"], logged["client"]) == ("info", "127.0.0.1")


@pytest.mark.parametrize("path", ["/", "/healthz", "/nowhere"])
def test_every_response_has_an_id_of_its_own(http, path):
    assert len({http.get(path).headers["x-request-id"] for _ in range(3)}) == 3


@pytest.mark.parametrize(
    ("given", "kept"),
    [("7f3a-proxy.1", True), ('a"b\\', False), ("a b", False), ("a" * 129, False)],
)
def test_a_callers_id_is_kept_if_it_is_harmless(http, given, kept):
    response = http.get("/v1/games", headers={"X-Request-Id": given})
    assert (response.headers["x-request-id"] == given) == kept


def test_the_messages_of_a_socket_are_numbered(server):
    with open_socket(server.port, additional_headers={"X-Request-Id": "socket"}) as socket:
        for method in ("games.list", "rpc.discover"):
            socket.send(json.dumps(call(method)))
            socket.recv(15)
    assert entry(server, "socket.2")["operation"] == "rpc.discover"


def test_every_line_is_json_and_holds_no_secret(server, http):
    key = "k" * 30
    seat = ok(http.post("/v1/rooms", json={"game": "dots", "key": key}), 201)
    secrets = [key, seat["token"], seat["invite"], seat["room"]["id"]]
    for secret in secrets:
        http.get(f"/{secret}?token={secret}", headers={"Authorization": f"Bearer {secret}"})
        http.post(f"/v1/rooms/{secrets[3]}/join", json={"invite": secret, secret: secret})
        last = http.post("/rpc", json=call(secret, id=secret))
    entry(server, last.headers["x-request-id"])
    assert all(json.loads(line)["time"].endswith("Z") for line in server.log.splitlines())
    assert not [secret for secret in secrets if secret in server.log]


def test_calls_can_be_left_out(tmp_path):
    with Server(tmp_path, log_level="warning") as server:
        ok(httpx.get(f"{server.url}/v1/games"))
        server.stop()
        assert "games.list" not in server.log


@pytest.mark.parametrize("form", ["json", "text"])
def test_a_fault_is_logged_with_its_request_and_its_text_stays_text(form):
    program = f"""
        from kmserver.telemetry.logs import logging_to_stderr
        from kmserver.problems import as_problem
        with logging_to_stderr("info", "{form}"):
            as_problem(ValueError("\\x1b[2J\\ud800"), "the-request")
    """
    command = [sys.executable, "-c", textwrap.dedent(program)]
    log = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True).stderr
    assert "the-request" in log
    assert "ValueError" in log
    assert "\x1b" not in log


def test_a_log_that_nobody_reads_holds_up_no_call(tmp_path):
    program = "import os, kmserver.cli; os.dup2(os.pipe()[1], 2); kmserver.cli.main()"
    command = [sys.executable, "-c", program]
    with Server(tmp_path, command) as server, httpx.Client(base_url=server.url) as http:
        for _ in range(300):
            ok(http.post("/rpc", json=[call("nothing")] * 50))
        assert metric(server, "log_lines_dropped_total") > 0
        server.stop()


def test_a_rooms_calls_are_found_by_the_hash_of_its_id(server, http):
    created = http.post("/v1/rooms", json={"game": "dots"})
    id = created.json()["room"]["id"]
    responses = [
        created,
        http.get(f"/v1/rooms/{id}"),
        http.post(f"/v1/rooms/{id}/move", content="{"),
        http.post("/rpc", json=call("room.resign", {"id": id})),
    ]
    manual = (Path(__file__).parents[3] / "docs/operations.md").read_text()
    [recipe] = re.findall(r"printf %s .*", manual)
    shown = subprocess.check_output(["bash", "-c", recipe], env=os.environ | {"ID": id}, text=True)
    logged = [entry(server, each.headers["x-request-id"])["room"] for each in responses]
    assert logged == [shown.strip()] * 4
    assert id not in server.log


TRACE, SPAN = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"


@pytest.mark.parametrize(
    ("header", "logged"),
    [
        (f"00-{TRACE}-{SPAN}-01", TRACE),
        (f"01-{TRACE}-{SPAN}-00-later", TRACE),
        (f"00-{TRACE}-{SPAN}-01-later", None),
        (f"ff-{TRACE}-{SPAN}-01", None),
        (f"00-{'0' * 32}-{SPAN}-01", None),
        ('"}', None),
    ],
)
def test_a_valid_traceparents_trace_id_is_logged(server, http, header, logged):
    response = http.get("/v1/games", headers={"traceparent": header})
    assert entry(server, response.headers["x-request-id"]).get("trace_id") == logged

"""A server that keeps its limits, and needs a key, is loaded with a key of scale 0."""

import re
from contextlib import closing

import httpx
import pytest

from bench.load.client.http import HttpClient
from bench.load.client.streams import EventStream, SocketStream
from bench.load.driver.target import CannotRunError, remote_target
from bench.load.outcomes import FailedError
from bench.load.plan import read_plan
from tests.load.driver.test_cli import under_way
from tests.load.programs import BRISK, DRIVER, UNTIMED, finish, started
from tools.processes import Server

SECRET = "the-secret-of-the-load-test"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    keys = {"api_keys": f"load:{SECRET}:0", "require_api_key": "true"}
    with Server(tmp_path_factory.mktemp("server"), rate_limit=0.05, **keys) as server:
        yield server


@pytest.mark.parametrize(
    ("arguments", "variables"),
    [
        ([], {"KM_API_KEY": SECRET}),
        pytest.param(["--api-key", SECRET, "--processes", 2], {}, marks=pytest.mark.full),
    ],
    ids=["variable", "flag"],
)
def test_the_key_reaches_the_server_and_nothing_else(server, report, arguments, variables):
    plan = ["--url", server.url, "--users", "10,10", "--stage-seconds", 3, "--report", report]
    with started(*DRIVER, *plan, *BRISK, *UNTIMED, *arguments, **variables) as program:
        commands = [each.cmdline() for each in under_way(program)]
        status, output = finish(program)
    assert status == 0, output
    assert SECRET not in f"{commands} {output} {report.read_text()}"
    metrics = httpx.get(f"{server.url}/metrics").text
    assert re.search(r'kmcore_api_key_calls_total.*key="load"', metrics)


@pytest.mark.parametrize("kind", [EventStream, SocketStream])
def test_streams_send_it_too(server, kind):
    with closing(HttpClient(server.url, 30, SECRET)) as client:
        host = client.post("/v1/rooms", {"game": "dots"})
    with closing(kind(server.url, host, SECRET)) as stream:
        assert stream.wait_for_version(0)["you"] == 1
    wrong = kind(server.url, host, "not-" + SECRET)
    with closing(wrong), pytest.raises(FailedError, match="401 bad_api_key"):
        wrong.wait_for_version(0)


def test_a_wrong_key_is_explained_before_the_run(server):
    plan = read_plan(["--url", server.url, "--api-key", "not-" + SECRET])
    with pytest.raises(CannotRunError, match="refused the key"), remote_target(plan, server.url):
        pass

"""Locust by itself, as in a cluster."""

import itertools
import json

import httpx
import pytest

from bench.load.plan import SCENARIOS
from tests.load.mock import SHED, legal, mock
from tests.load.programs import BRISK, LOCUST, finish, locust, run, started
from tools.processes import HOST, Server, free_port, wait_until


def distributed():
    port = free_port()
    master = ["--master-bind-host", HOST, "--master-bind-port", port]
    return ["--processes", 2, *master, "--master-host", HOST, "--master-port", port]


def test_an_illegal_answer_fails_the_run():
    def repeat_the_last_step(fields):
        move = (fields["moves"] or ["z9-z8"])[-1]
        return 200, {"move": move, "pv": [move], "degraded": False}, {}

    with mock(repeat_the_last_step) as url:
        status, output = locust(url, "-t", 4, "--boards", "dots", "AiMoves")
    assert status == 1
    assert "the answer has an illegal step" in output


def test_shed_and_degraded_calls_are_no_failures_and_shed_ones_have_no_time(tmp_path):
    answers = itertools.cycle([legal, lambda fields: legal(fields, True), lambda fields: SHED])
    with mock(lambda fields: next(answers)(fields)) as url:
        only = ["--boards", "dots", "--levels", "hard", "AiMoves"]
        status, output = locust(url, "-t", 4, "--json-file", tmp_path / "stats", *only)
    assert status == 0, output
    rows = {row["method"]: row for row in json.loads((tmp_path / "stats.json").read_text())}
    assert {method: bool(row["response_times"]) for method, row in rows.items()} == {
        "ok": True,
        "degraded": True,
        "shed": False,
    }
    assert {row["name"] for row in rows.values()} == {"ai.move dots hard"}


@pytest.mark.parametrize("spread", [list, pytest.param(distributed, marks=pytest.mark.full)])
def test_a_429_stops_the_run_and_says_how_to_lift_the_limits(tmp_path, spread):
    with Server(tmp_path, rate_limit=0.05) as limited:
        status, output = locust(limited.url, "-u", 4, "-r", 4, "-t", 60, *spread(), "AiMoves")
    assert status == 1
    assert "KM_RATE_LIMIT=0" in output
    assert "limit reached" not in output


@pytest.mark.full
def test_the_driver_knows_every_user_class():
    assert sorted(run(*LOCUST, "--list")[1].split("Users:")[1].split()) == sorted(SCENARIOS)


@pytest.mark.full
def test_a_bad_host_is_refused():
    with started(*LOCUST, "--host", f"{HOST}:{free_port()}", "--headless", "-t", 60) as program:
        assert "--host: give a URL like" in program.communicate()[0]
    assert program.returncode == 2


@pytest.mark.full
def test_a_run_in_which_all_is_shed_fails():
    with mock(lambda fields: SHED) as url:
        status, output = locust(url, "-t", 1)
    assert status == 1
    assert "no call was answered" in output


@pytest.mark.full
def test_the_web_ui_starts_a_run_with_its_own_options(server):
    port = free_port()
    ui = f"http://{HOST}:{port}"

    def names():
        try:
            return {row["name"] for row in httpx.get(f"{ui}/stats/requests").json()["stats"]}
        except httpx.ConnectError:
            return set()

    with started(*LOCUST, "--web-host", HOST, "--web-port", port, *BRISK, "AiHints") as program:
        wait_until(names, "the web UI", 60)
        form = {"user_count": 2, "spawn_rate": 2, "host": server.url, "boards": "classic"}
        assert httpx.post(f"{ui}/swarm", data=form | {"time_ms": 5}).json()["success"]
        wait_until(lambda: len(names()) > 1, "a hint")
        assert names() == {"ai.hint classic", "Aggregated"}
        program.terminate()
        assert finish(program)[0] == 0

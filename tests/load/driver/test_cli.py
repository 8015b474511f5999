"""The command behind scripts/load."""

import itertools
import re
import signal
import time

import psutil
import pytest

from tests.load.mock import RATE_LIMITED, legal, mock
from tests.load.programs import BRISK, DRIVER, UNTIMED, finish, run, started


def drive(report, *arguments, **variables):
    return run(*DRIVER, "--report", report, *BRISK, *arguments, **variables)


def under_way(program):
    """Its children, once the first stage is over."""
    while "answers/s" not in (line := program.stdout.readline()):
        assert line, "it ended early"
    return psutil.Process(program.pid).children(recursive=True)


def still_running(processes):
    return [each for each in processes if each.is_running()]


def test_a_ramp_of_the_mix_passes_and_writes_a_page_that_stands_alone(report, redis):
    stages = ["--users", "10,20", "--stage-seconds", 2, "--levels", "easy,medium,7"]
    status, output = drive(report, *stages, *UNTIMED, KM_REDIS_URL=redis.url)
    assert status == 0, output
    assert redis.ask("DBSIZE") > 0
    assert "ok      peak memory of server" in output
    page = report.read_text()
    assert "Passed" in page
    for name in ("ai.move", "ai.hint", "room.move", "room reply"):
        assert f"<td>{name} " in page
    assert re.search(r"<td>ai.move \w+ 7<", page)
    sources = re.findall(r'(?:src|href)="([^,"]*)', page)
    assert sources == ["data:image/svg+xml;base64"] * 8


def test_a_missed_threshold_fails_and_a_servers_text_stays_text(report):
    hostile = 500, {"code": "<script>alert(1)</script>\x1b[2J"}, {}
    answers = itertools.chain([lambda fields: hostile], itertools.repeat(legal))
    with mock(lambda fields: next(answers)(fields)) as url:
        limits = [*UNTIMED, "--max-failed", 100, "--max-quick-ms", 0.001]
        status, output = drive(
            report, "--url", url, "--users", 2, "--stage-seconds", 3, *limits, "AiMoves"
        )
    assert status == 1
    assert re.findall("MISSED  (.*?):", output) == ["users held", "p99 of other calls"]
    assert "500 <script>alert(1)</script>?[2J" in output
    assert "500 &lt;script&gt;" in report.read_text()
    assert "<script" not in report.read_text()


def test_the_default_ramp_ends_once_the_server_is_saturated(report):
    with mock() as url:
        limits = ["--max-quick-ms", 0.001, "--stage-seconds", 2]
        _, output = drive(report, "--url", url, *limits, "AiMoves")
    assert re.findall(r"^ +(\d+) .* ms", output, re.MULTILINE) == ["10", "20"]
    assert "saturates at 10 users" in output
    assert "length of the run" not in output
    assert "saturates at 10 users" in report.read_text()


def test_a_429_fails_the_run_whatever_the_thresholds(report):
    with mock(lambda fields: RATE_LIMITED) as url:
        status, output = drive(report, "--url", url, "--max-failed", 100, *UNTIMED)
    assert status == 1
    assert re.search("cut short: 429.* KM_RATE_LIMIT=0", output)


@pytest.mark.parametrize(
    ("number", "processes", "child_count"),
    [(signal.SIGINT, 1, 1), pytest.param(signal.SIGTERM, 2, 4, marks=pytest.mark.full)],
)
def test_an_interrupted_run_reports_and_leaves_nothing_running(
    report, number, processes, child_count
):
    stages = ["--users", ",".join("2" * 60), "--stage-seconds", 1, "--processes", processes]
    with started(*DRIVER, "--report", report, *BRISK, *stages) as program:
        children = under_way(program)
        program.send_signal(number)
        assert finish(program)[0] == 130
    assert len(children) == child_count
    assert still_running(children) == []
    assert "it was interrupted" in report.read_text()


@pytest.mark.full
def test_a_server_that_dies_ends_the_run(report):
    stages = ["--users", ",".join("2" * 60), "--stage-seconds", 1]
    with started(*DRIVER, "--report", report, *BRISK, *stages, "--redis") as program:
        children = under_way(program)
        [server] = [each for each in children if each.cmdline()[-1] == "kmserver"]
        server.kill()
        status, output = finish(program)
    assert status == 1
    assert "the server ended, with status -9" in output
    assert still_running(children) == []


@pytest.mark.full
def test_workers_that_die_end_the_run(report):
    stages = ["--users", ",".join("2" * 60), "--stage-seconds", 1]
    with started(*DRIVER, "--report", report, *BRISK, *stages, "--processes", 2) as program:
        for worker in [each for each in under_way(program) if "--worker" in each.cmdline()]:
            worker.kill()
        status, output = finish(program)
    assert status == 1
    assert "cut short: Locust ended" in output


@pytest.mark.full
def test_what_keeps_a_run_from_starting_is_explained(report, tmp_path):
    status, output = drive(tmp_path)
    assert (status, "the report can't be written" in output) == (2, True)
    status, output = drive(report, KM_AI_THREADS="many")
    assert (status, "KM_AI_THREADS='many'" in output) == (2, True)
    assert not report.exists()


@pytest.mark.full
def test_a_soak_by_several_processes_reads_a_real_servers_metrics(report, server):
    soak = ["--soak", 0.1, "--users", 10, "--max-growth-mb", 400, "--processes", 2]
    status, output = drive(report, "--url", server.url, *soak, *UNTIMED)
    assert status == 0, output
    peak_mb = float(re.search(r"peak memory of server: ([\d.]+)", output)[1])
    assert peak_mb == pytest.approx(server.memory_bytes / 1e6, rel=0.5)


@pytest.mark.full
def test_a_soak_finds_a_leak(report):
    began = time.monotonic()

    def metrics():
        age = time.monotonic() - began
        return f"process_cpu_seconds_total {age}\nprocess_resident_memory_bytes {age * 5e6}\n"

    with mock(metrics=metrics) as url:
        status, output = drive(
            report, "--url", url, "--soak", 0.1, "--users", 2, *UNTIMED, "AiMoves"
        )
    assert status == 1
    assert re.findall("MISSED  (.*?):", output) == ["growth of server in the second half"]

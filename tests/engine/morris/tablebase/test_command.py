"""python -m kmcore.morris.tablebase, as real processes."""

import fcntl
import resource
import shutil
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from kmcore import Tablebase, TablebaseError
from kmcore.morris.tablebase.solver.build import LOCK, Observer, build
from tests.engine.morris.tablebase.samples import flip_bit
from tools.processes import wait_until


def start(folder, *options, **popen):
    command = [sys.executable, "-m", "kmcore.morris.tablebase", folder, "--pieces=4", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, text=True, **pipes, **popen)


def finish(process):
    output, _ = process.communicate(timeout=120)
    assert "Traceback" not in output
    return process.returncode, output


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "stop", [signal.SIGKILL, pytest.param(signal.SIGTERM, marks=pytest.mark.full)]
)
def test_a_stopped_build_is_not_whole_and_is_resumed(tables, spare_tables, stop):
    # The last is a pipe that nobody reads, so the build can't end before it is stopped.
    first, last = spare_tables / "3-3-1.table", spare_tables / "4-4-0.table"
    first.unlink()
    last.unlink()
    subprocess.run(["mkfifo", f"{last}.part"], check=True)
    process = start(spare_tables)
    try:
        wait_until(first.exists, "the first table", 60)
    finally:
        process.send_signal(stop)
    status, output = finish(process)
    assert status == (-stop if stop == signal.SIGKILL else 130)
    assert ("The same command goes on" in output) == (stop == signal.SIGTERM)
    with pytest.raises(TablebaseError, match="no build of it has ended"):
        Tablebase(spare_tables)

    draft = spare_tables / f"{last.name}.part"
    draft.unlink(missing_ok=True)
    draft.write_bytes(b"half a table")
    status, output = finish(start(spare_tables))
    assert (status, output.count("Solved")) == (0, 1)
    assert contents(spare_tables) == contents(tables)


def test_builders_take_turns_and_mend_the_folder_once(tables, spare_tables):
    flip_bit(spare_tables / "3-3-1.table", 100)
    with (spare_tables / LOCK).open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        builders = [start(spare_tables), start(spare_tables, "--threads=1")]
        assert all("Another build" in builder.stdout.readline() for builder in builders)
    ends = sorted((status, output.count("Solved")) for status, output in map(finish, builders))
    assert ends == [(0, 0), (0, 1)]
    assert contents(spare_tables) == contents(tables)


def test_too_little_memory_is_refused_before_any_work(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))

    status, output = finish(start(tmp_path, "--pieces=9", preexec_fn=limit))
    assert status == 1
    assert "GB of memory, and has" in output
    assert [path.name for path in tmp_path.iterdir()] == [LOCK]


def test_too_little_disk_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=10**7))
    with pytest.raises(TablebaseError, match=r"GB of disk space, and has 0\.01 GB"):
        build(tmp_path, 3, 1, Observer())


@pytest.mark.parametrize(
    ("inside", "option", "status", "cause"),
    [
        ("", "--pieces=3", 1, "it holds the tables for 4 pieces, not 3"),
        ("tablebase.json", "--threads=1", 1, "File exists"),
        ("", "--threads=0", 2, "--threads must be"),
    ],
)
def test_bad_arguments_change_nothing(tables, spare_tables, inside, option, status, cause):
    ended, output = finish(start(spare_tables / inside, option))
    assert ended == status
    assert cause in output
    assert contents(spare_tables) == contents(tables)

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bench.server.client import new_key
from kmserver.stores.sqlite.database import _connect
from tests.samples import DATA
from tests.server.calls import ok, refused
from tests.server.matches import match, new_clock
from tests.server.rooms.state.test_format import HOST_TOKEN, ID
from tests.server.sites import Person, serving
from tools.processes import wait_until


@pytest.fixture
def file(tmp_path):
    (tmp_path / "data").mkdir()
    return shutil.copy(DATA / "rooms-format-1.sqlite3", tmp_path / "data" / "rooms.sqlite3")


def test_a_file_of_format_1_plays_on_and_survives_a_kill(tmp_path, file):
    with serving(tmp_path) as site:
        host = Person(site, 0, ID, HOST_TOKEN)
        assert host.do("resign")["version"] == 6
        host.server.kill()
        host.server.start()
        assert host.look()["state"]["result"] == {"winner": 2, "reason": "resigned"}


@pytest.mark.parametrize(
    ("offset", "damage", "cause"),
    [(60, b"\0\0\0\2", "has format 2"), (0, b"junk", "not a database")],
)
def test_a_file_that_cant_be_read_is_left_alone(tmp_path, file, offset, damage, cause):
    sound = file.read_bytes()
    damaged = sound[:offset] + damage + sound[offset + len(damage) :]
    file.write_bytes(damaged)
    with serving(tmp_path) as site:
        refused(site.post_room(), 503, "store_unavailable")
        ok(site.http.get(f"{site.servers[0].url}/v1/games"))
        wait_until(lambda: cause in site.servers[0].log, "the cause in the log")
        assert file.read_bytes() == damaged
        file.write_bytes(sound)
        site.create()


def refusal_to_start(data_dir):
    command = [sys.executable, "-m", "kmserver", "--port", "0", "--data-dir", data_dir]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert ended.returncode == 1
    [message] = ended.stderr.splitlines()
    return message


def test_a_folder_in_use_refuses_a_second_server_but_not_a_backup(tmp_path):
    with serving(tmp_path) as site:
        host = site.create()
        assert "another kmserver is using the data folder" in refusal_to_start(tmp_path / "data")
        with (
            closing(sqlite3.connect(tmp_path / "data" / "rooms.sqlite3")) as original,
            closing(sqlite3.connect(tmp_path / "copy.sqlite3")) as copy,
        ):
            original.backup(copy)
            assert copy.execute("SELECT id FROM rooms").fetchall() == [(host.id,)]
        site.create()


def test_a_home_that_does_not_exist_is_named():
    assert "'~nosuchuser' has no home directory" in refusal_to_start("~nosuchuser/x")


def test_a_folder_that_is_unavailable_at_start_is_locked_when_it_recovers(tmp_path):
    (tmp_path / "data").write_text("a file, in the way")
    with serving(tmp_path) as site:
        refused(site.post_room(), 503, "store_unavailable")
        (tmp_path / "data").unlink()
        with serving(tmp_path):
            refused(site.post_room(), 503, "store_unavailable")
        site.create()
        assert "another kmserver" in refusal_to_start(tmp_path / "data")


def test_writes_reach_the_disk_on_macos_too(tmp_path):
    with closing(_connect(tmp_path / "rooms.sqlite3")) as database:
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.full
def test_the_sweep_leaves_nothing_of_a_match(tmp_path):
    with serving(tmp_path, room_ttl=4, presence_ttl=4) as site:
        match(site, {"game": "dots", "clock": new_clock()}, key=new_key()).do("rematch")
        tables = ("rooms", "archive", "lobby", "tickets")
        counts = "SELECT " + ", ".join(f"(SELECT count(*) FROM {table})" for table in tables)
        assert site.sql(counts) == (1, 1, 3, 1)
        wait_until(lambda: site.sql(counts) == (0, 0, 0, 0), "the sweep")


def test_the_file_stays_as_the_first_release_needs_it(tmp_path, file):
    def layout():
        with closing(sqlite3.connect(file)) as database:
            queries = ["PRAGMA user_version", "PRAGMA table_info(rooms)"]
            return [database.execute(query).fetchall() for query in queries]

    released = layout()
    with closing(_connect(file)) as database:
        assert database.execute("SELECT count(*) FROM archive").fetchone() == (0,)
    assert layout() == released

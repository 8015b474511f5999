import shutil

import pytest

from tests.samples import DATA
from tests.server.calls import ok, refused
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

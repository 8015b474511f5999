"""What release 0.1.0 wrote, by way of make_samples.py."""

import shutil
from contextlib import contextmanager

from tests.samples import DATA, read_lines
from tests.server.sites import site_with

FOLDER = DATA / "release-0.1.0"


def samples(name):
    return read_lines(FOLDER / f"{name}.jsonl")


@contextmanager
def site_with_samples(store, folder):
    if store == "sqlite":
        (folder / "data").mkdir()
        shutil.copy(FOLDER / "rooms.sqlite3", folder / "data")
    with site_with(store, folder) as site:
        if store == "redis":
            site.redis.ask("MSET", *(word for pair in samples("redis-dump") for word in pair))
        yield site


def assert_keeps(now, then, *, but=()):
    """Each field that the release gave has the same value. More may have been added."""
    kept = [name for name in then if name not in but]
    assert {name: now[name] for name in kept} == {name: then[name] for name in kept}

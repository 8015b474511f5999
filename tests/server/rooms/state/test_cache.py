import weakref
from types import SimpleNamespace

from kmserver.rooms.state.cache import RoomCache
from tests.server.sites import play, serving


class Updated:
    def __init__(self, seconds, size):
        self.snapshot = SimpleNamespace(stored=bytes(size))
        self.id, self.updated_at = str(seconds), seconds * 1000


def kept(capacity, times, size=1000):
    cache, alive = RoomCache(capacity), weakref.WeakValueDictionary()
    for seconds in times:
        cache.touch(alive.setdefault(seconds, Updated(seconds, size)))
    return list(alive)


def test_the_oldest_rooms_go_when_there_are_too_many():
    assert kept(2, [1, 2, 3]) == [2, 3]


def test_a_long_room_counts_as_several():
    assert kept(30, [1, 2, 3], size=50_000) == [2, 3]


def test_rooms_go_after_a_minute_without_news():
    assert kept(100, [1, 30, 62]) == [30, 62]


def test_play_needs_no_room_to_be_kept(tmp_path):
    with serving(tmp_path, room_cache=0) as site:
        assert play(*site.pair(), ["a1-b1", "a1-a2"])["version"] == 2

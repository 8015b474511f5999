"""What both stores promise of the lobby's index."""

import asyncio
from collections import Counter

import pytest

from kmserver.clock import now_ms
from kmserver.rooms.secrets import new_secret
from kmserver.stores import Claim
from kmserver.stores.sqlite import lobby as sqlite_lobby
from kmserver.stores.sqlite.database import _connect, sweep
from tests.server.stores.conftest import HOUR

pytestmark = pytest.mark.anyio


class Kind:
    """The entries under one prefix, without it."""

    def __init__(self, index):
        self.index, self.prefix = index, f"{new_secret('prefix')}|"

    async def add(self, *names, lifetime_ms=HOUR):
        await self.index.update([self.prefix + name for name in names], [], now_ms() + lifetime_ms)

    async def read(self, after="", count=100):
        found = await self.index.read(self.prefix, self.prefix + after, count)
        return [entry.removeprefix(self.prefix) for entry in found]

    async def claim(self, ticket, offer=None, rejected="", ticket_ms=HOUR):
        offered = [self.prefix + offer] if offer else []
        rejected = rejected and self.prefix + rejected
        fields = self.prefix + ticket, ticket_ms, "", self.prefix, rejected, offered
        found = await self.index.claim(Claim(*fields, now_ms() + HOUR))
        return found and found.entry.removeprefix(self.prefix)


@pytest.fixture
def kind(store):
    return Kind(store.lobby)


async def test_entries_are_read_in_order_from_a_cursor_within_a_prefix(store, kind):
    await kind.add("c", "a", "d", "b", "a")
    neighbours = [f"{kind.prefix[:-1]}{mark}a" for mark in "{}"]
    await store.lobby.update(neighbours, [kind.prefix + "d", "absent"], now_ms() + HOUR)
    assert await kind.read() == ["a", "b", "c"]
    assert (await kind.read(count=1), await kind.read("a", 1)) == (["a"], ["b"])
    assert (await kind.read("bb"), await kind.read("c")) == (["c"], [])


async def test_each_entry_expires_at_its_latest_time(kind):
    await kind.add("kept", "shortened")
    await kind.add("renewed", lifetime_ms=20)
    await kind.add("renewed")
    await kind.add("brief", "shortened", lifetime_ms=20)
    await kind.add("already over", lifetime_ms=-1)
    await asyncio.sleep(0.05)
    assert await kind.claim("ticket") == "kept"
    assert await kind.read() == ["renewed"]


@pytest.mark.parametrize("count", [2000, pytest.param(100_000, marks=pytest.mark.full)])
async def test_a_mass_expiry_hides_no_live_entry(kind, monkeypatch, count):
    await kind.add("y", "z", lifetime_ms=3 * HOUR)
    for first in range(0, count, 1000):
        await kind.add(*(f"{number:06}" for number in range(first, first + 1000)))
    for module in ("redis.lobby", "sqlite.database"):
        monkeypatch.setattr(f"kmserver.stores.{module}.now_ms", lambda: now_ms() + 2 * HOUR)
    assert await kind.claim("ticket") == "y"
    assert await kind.read() == ["z"]


async def test_a_claim_takes_the_first_entry_or_else_adds_the_offer(kind):
    assert await kind.claim("first") is None
    assert await kind.claim("first", offer="b") == "b"
    await kind.add("c")
    assert await kind.claim("second", offer="a") == "b"
    assert await kind.read() == ["c"]


async def test_a_ticket_is_kept_until_it_is_rejected_or_expires(kind):
    await kind.add("a", "b", "c", "d")
    assert [await kind.claim("ticket") for _ in range(2)] == ["a", "a"]
    assert [await kind.claim("ticket", rejected="a") for _ in range(2)] == ["b", "b"]
    assert await kind.claim("brief", ticket_ms=1) == "c"
    await asyncio.sleep(0.02)
    assert await kind.claim("brief") == "d"
    assert await kind.claim("brief", rejected="d") is None
    assert await kind.claim("brief", rejected="d", offer="e") == "e"


async def test_a_ticket_keeps_the_record_of_its_first_call(store, kind):
    await kind.add("a", "b")
    claim = Claim(kind.prefix, HOUR, "first", kind.prefix)
    ticket = await store.lobby.claim(claim)
    assert ticket == ("first", kind.prefix + "a")
    assert await store.lobby.claim(claim._replace(record="other", rejected=ticket.entry)) == ticket


async def test_claims_that_come_together_end_up_in_pairs(kind):
    found = await asyncio.gather(*(kind.claim(f"t{n}", offer=f"{n:03}") for n in range(200)))
    assert list(Counter(found).values()) == [2] * 100
    assert await kind.read() == []


def test_sqlite_does_no_more_work_among_many_entries():
    def instructions(connection, count):
        sqlite_lobby._add(connection, [f"k|{n:06}" for n in range(count)], now_ms() + HOUR)
        steps = []
        connection.set_progress_handler(lambda: steps.append(1), 1)
        assert sweep("lobby", connection)
        assert len(sqlite_lobby._range(connection, "k|", "k|", 20)) == 20
        assert sqlite_lobby._claim(Claim("ticket", HOUR, "", "k|"), connection)
        connection.close()
        return len(steps)

    assert instructions(_connect(":memory:"), 5000) == instructions(_connect(":memory:"), 50)

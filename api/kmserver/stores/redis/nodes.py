"""Finds the server for each key, and keeps a link to it."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel
from redis.backoff import NoBackoff
from redis.crc import key_slot
from redis.exceptions import AskError, ClusterError, MovedError, RedisError

from kmserver.stores.redis.link import Link, OnMessage, Word
from kmserver.stores.redis.url import Address, Target

_CHECK_SECONDS = 0.5
_SENTINEL_SECONDS = 0.5
_MOST_REDIRECTS = 5


class Nodes:
    """The home link holds the subscriptions, and takes every key that no other node owns.

    A Cluster passes what is published to all its nodes, so any one of them can be home.
    """

    def __init__(self, target: Target, on_message: OnMessage, on_home: Callable[[], None]) -> None:
        self._target = target
        self._on_message = on_message
        self._on_home = on_home
        self._homes = deque(target.seeds)  # the next to try comes first
        self._home: Link | None = None
        self._home_address: Address | None = None
        self._owners: dict[int, Address] = {}  # by Cluster slot
        self._links: dict[Address, Link] = {}
        self._sentinel = _sentinel(target) if target.service else None

    def home(self) -> Link:
        if not (self._home and self._home.is_open):
            self._home = Link(self._connect_home, self._on_message)
        return self._home

    async def run(self, key: str, *command: Word) -> Any:
        """Run a command on the key's server. A redirect means that it has not run yet."""
        owner = self._owners.get(key_slot(key.encode())) if self._owners else None
        is_moving = False
        for _ in range(_MOST_REDIRECTS):
            link = self._link(owner) if owner else self.home()
            if is_moving:
                link.tell("ASKING")
            try:
                return await link.send(*command)
            except AskError as redirect:
                owner = self._locate(redirect.host, redirect.port)
                is_moving = not isinstance(redirect, MovedError)
                if not is_moving:
                    self._owners[redirect.slot_id] = owner
        raise ClusterError("the nodes disagree on who owns a key")

    async def maintain(self) -> None:
        """Stay connected even with no calls, for the sake of streams, and follow failovers."""
        while True:
            home = self.home()
            for address, link in list(self._links.items()):
                if not link.is_open:
                    self._forget(address)
            await asyncio.sleep(_CHECK_SECONDS)
            # A deposed master goes on taking writes, all doomed, until a Sentinel tells it.
            if self._sentinel and self._home_address:
                with contextlib.suppress(RedisError, OSError):
                    if await self._find_home() != self._home_address:
                        home.close()

    async def close(self) -> None:
        await asyncio.wait([link.close() for link in (self.home(), *self._links.values())])
        for client in self._sentinel.sentinels if self._sentinel else ():
            await client.aclose()

    def _link(self, address: Address) -> Link:
        if address in self._links and not self._links[address].is_open:
            self._forget(address)
        if address not in self._links:
            self._links[address] = Link(partial(self._connect, address), self._on_message)
        return self._links[address]

    def _forget(self, address: Address) -> None:
        """Its keys go home from now on, to be redirected to whoever has taken them over."""
        del self._links[address]
        self._owners = {slot: owner for slot, owner in self._owners.items() if owner != address}

    def _locate(self, host: str, port: int) -> Address:
        assert self._home_address, "only a server can name another"
        return host or self._home_address[0], port

    async def _find_home(self) -> Address:
        if self._sentinel:
            assert self._target.service
            master: Address = await self._sentinel.discover_master(self._target.service)
            return master
        self._homes.rotate(-1)
        return self._homes[-1]

    async def _connect(self, address: Address) -> AbstractConnection:
        connection = self._target.connection(address)
        await connection.connect()  # type: ignore[no-untyped-call]
        return connection

    async def _connect_home(self) -> AbstractConnection:
        self._home_address = await self._find_home()
        connection = await self._connect(self._home_address)
        self.home().send("CLUSTER", "SLOTS").add_done_callback(self._learn_slots)
        self._on_home()
        return connection

    def _learn_slots(self, reply: asyncio.Future[Any]) -> None:
        if reply.exception():  # it is no Cluster
            return
        for first, last, *nodes in reply.result():
            addresses = [self._locate((host or b"").decode(), port) for host, port, *_ in nodes]
            self._owners |= dict.fromkeys(range(first, last + 1), addresses[0])
            self._homes.extend(set(addresses) - set(self._homes))


def _sentinel(target: Target) -> Sentinel:
    options = target.sentinel_options | {
        "socket_timeout": _SENTINEL_SECONDS,
        "socket_connect_timeout": _SENTINEL_SECONDS,
        "retry": Retry(NoBackoff(), 0),
    }
    return Sentinel(target.seeds, sentinel_kwargs=options)

"""A room is one Redis key, with a channel on which each write is published."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Any

from kmserver.stores.lobby import LobbyIndex
from kmserver.stores.redis.batcher import Command
from kmserver.stores.redis.discovery import Discovery
from kmserver.stores.redis.lobby import RedisLobby
from kmserver.stores.redis.memory import sample_memory
from kmserver.stores.redis.relay import Relay
from kmserver.stores.redis.scripts import Script
from kmserver.stores.redis.subscriber import Subscriber
from kmserver.stores.redis.tasks import cancel
from kmserver.stores.redis.url import read_url
from kmserver.stores.store import Archive, CasResult, Listener, StoreError
from kmserver.telemetry import metrics

_COMPARE_AND_SET = Script("compare_and_set.lua")
_LOAD_FOR_WAIT = Script("load_for_wait.lua")


class RedisStore:
    """With `wait_replicas`, it returns and publishes only what so many Redis replicas have."""

    def __init__(self, url: str, wait_replicas: int = 0) -> None:
        target = read_url(url)
        self._database = target.options.get("db", 0)
        self._waits = wait_replicas > 0
        self._discovery = Discovery(target, wait_replicas)
        self.lobby: LobbyIndex = RedisLobby(self._discovery)

    @contextlib.asynccontextmanager
    async def running(self, listener: Listener) -> AsyncIterator[None]:
        self._relay = Relay(self.load, listener.published)
        published = self._relay.published if self._waits else listener.published

        def on_message(channel: str, stored: bytes) -> None:
            published(channel.partition("{")[2].partition("}")[0], stored)

        self._subscriber = Subscriber(self._discovery, on_message, listener.reconnected)
        jobs = self._subscriber.run(), sample_memory(self._discovery)
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            yield
        finally:
            await cancel(*tasks)
            await self._relay.aclose()
            await self._discovery.aclose()

    async def load(self, id: str) -> bytes | None:
        key = _key(id)
        try:
            with metrics.STORE_SECONDS["load"].time():
                if self._waits:
                    reply = _LOAD_FOR_WAIT.run(self._discovery, [key])
                else:
                    reply = self._execute(key, "GET", key)
                stored: bytes | None = await reply
        except Exception as error:
            return _foreign_value(error)
        return stored

    async def load_archived(self, id: str, slot: int) -> bytes | None:
        key = _archive_key(id)
        try:
            with metrics.STORE_SECONDS["load"].time():
                stored: bytes | None = await self._execute(key, "HGET", key, slot)
        except Exception as error:
            return _foreign_value(error)
        return stored

    async def compare_and_set(
        self, id: str, old: bytes | None, new: bytes, lifetime_ms: int, archive: Archive = None
    ) -> CasResult:
        # While a slot migrates, a Cluster refuses a script that names a key that does not exist.
        keys = [_key(id)] if archive is None else [_key(id), _archive_key(id)]
        archived = [word for item in (archive or {}).items() for word in item]
        arguments = old or b"", new, lifetime_ms, self._channel(id), *archived
        try:
            with metrics.STORE_SECONDS["compare_and_set"].time():
                answer = await _COMPARE_AND_SET.run(self._discovery, keys, *arguments)
        except Exception as error:
            answer = _foreign_value(error)
        if answer == 1:
            return CasResult(True)
        # What it found may be this very change, stored by an attempt that no replica acknowledged.
        return CasResult(False, await self.load(id) if self._waits else answer)

    async def watch(self, id: str) -> None:
        try:
            await self._subscriber.subscribe(self._channel(id))
        except Exception as error:
            raise StoreError(str(error)) from error

    def unwatch(self, id: str) -> None:
        self._subscriber.unsubscribe(self._channel(id))
        self._relay.forget(id)

    async def _execute(self, key: str, *words: str | bytes | int) -> Any:
        deployment = await self._discovery.deployment()
        return await deployment.execute(Command(key, words))

    def _channel(self, id: str) -> str:
        return f"{_key(id)}:{self._database}"  # unlike keys, channels are common to all databases


def _key(id: str) -> str:
    return f"km:room:{{{id}}}"  # the braces make the id a Cluster hash tag


def _archive_key(id: str) -> str:
    return f"{_key(id)}:rounds"


def _foreign_value(error: Exception) -> bytes:
    """A key of another type reads as a damaged room. Any other error is the store's failure.

    redis-py's errors have no common base: its Cluster client's are not RedisErrors.
    """
    if "WRONGTYPE" in str(error):
        return b""
    raise StoreError(str(error)) from error

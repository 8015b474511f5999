"""A room is one Redis key, with a channel on which each write is published."""

import asyncio
import contextlib
import hashlib
from collections.abc import AsyncIterator
from importlib.resources import files
from typing import Any

from redis.exceptions import NoScriptError

from kmserver.stores.redis.batcher import Command
from kmserver.stores.redis.discovery import Discovery
from kmserver.stores.redis.memory import sample_memory
from kmserver.stores.redis.relay import Relay
from kmserver.stores.redis.subscriber import Subscriber
from kmserver.stores.redis.tasks import cancel
from kmserver.stores.redis.url import read_url
from kmserver.stores.store import CasResult, Listener, StoreError
from kmserver.telemetry import metrics


class _Script:
    """redis-py's own would ask SCRIPT EXISTS before each pipeline, a second round trip."""

    def __init__(self, file_name: str) -> None:
        self.source = files(__package__).joinpath(file_name).read_bytes()
        self.hash = hashlib.sha1(self.source, usedforsecurity=False).hexdigest()


_COMPARE_AND_SET = _Script("compare_and_set.lua")
_LOAD_FOR_WAIT = _Script("load_for_wait.lua")


class RedisStore:
    """With `wait_replicas`, it returns and publishes only what so many Redis replicas have."""

    def __init__(self, url: str, wait_replicas: int = 0) -> None:
        target = read_url(url)
        self._database = target.options.get("db", 0)
        self._waits = wait_replicas > 0
        self._discovery = Discovery(target, wait_replicas)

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
                    reply = self._evaluate(_LOAD_FOR_WAIT, key)
                else:
                    reply = self._execute(key, "GET", key)
                stored: bytes | None = await reply
        except Exception as error:
            return _foreign_value(error)
        return stored

    async def compare_and_set(
        self, id: str, old: bytes | None, new: bytes, lifetime_ms: int
    ) -> CasResult:
        arguments = old or b"", new, lifetime_ms, self._channel(id)
        try:
            with metrics.STORE_SECONDS["compare_and_set"].time():
                answer = await self._evaluate(_COMPARE_AND_SET, _key(id), *arguments)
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

    async def _evaluate(self, script: _Script, key: str, *arguments: str | bytes | int) -> Any:
        try:
            return await self._execute(key, "EVALSHA", script.hash, 1, key, *arguments)
        except NoScriptError:  # so it did not run
            return await self._execute(key, "EVAL", script.source, 1, key, *arguments)

    async def _execute(self, key: str, *words: str | bytes | int) -> Any:
        deployment = await self._discovery.deployment()
        return await deployment.execute(Command(key, words))

    def _channel(self, id: str) -> str:
        return f"{_key(id)}:{self._database}"  # unlike keys, channels are common to all databases


def _key(id: str) -> str:
    return f"km:room:{{{id}}}"  # the braces make the id a Cluster hash tag


def _foreign_value(error: Exception) -> bytes:
    """A key of another type reads as a damaged room. Any other error is the store's failure.

    redis-py's errors have no common base: its Cluster client's are not RedisErrors.
    """
    if "WRONGTYPE" in str(error):
        return b""
    raise StoreError(str(error)) from error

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
from kmserver.stores.redis.subscriber import Subscriber
from kmserver.stores.redis.tasks import cancel
from kmserver.stores.redis.url import read_url
from kmserver.stores.store import CasResult, Listener, StoreError

_SCRIPT = files(__package__).joinpath("compare_and_set.lua").read_bytes()
_SCRIPT_HASH = hashlib.sha1(_SCRIPT, usedforsecurity=False).hexdigest()


class RedisStore:
    def __init__(self, url: str) -> None:
        target = read_url(url)
        self._database = target.options.get("db", 0)
        self._discovery = Discovery(target)

    @contextlib.asynccontextmanager
    async def running(self, listener: Listener) -> AsyncIterator[None]:
        def on_message(channel: str, stored: bytes) -> None:
            listener.published(channel.partition("{")[2].partition("}")[0], stored)

        self._subscriber = Subscriber(self._discovery, on_message, listener.reconnected)
        subscriptions = asyncio.create_task(self._subscriber.run())
        try:
            yield
        finally:
            await cancel(subscriptions)
            await self._discovery.aclose()

    async def load(self, id: str) -> bytes | None:
        key = _key(id)
        try:
            stored: bytes | None = await self._execute(key, "GET", key)
        except Exception as error:
            return _foreign_value(error)
        return stored

    async def compare_and_set(
        self, id: str, old: bytes | None, new: bytes, lifetime_ms: int
    ) -> CasResult:
        key = _key(id)
        arguments = 1, key, old or b"", new, lifetime_ms, self._channel(id)
        try:
            try:
                answer = await self._execute(key, "EVALSHA", _SCRIPT_HASH, *arguments)
            except NoScriptError:  # so it did not run
                answer = await self._execute(key, "EVAL", _SCRIPT, *arguments)
        except Exception as error:
            answer = _foreign_value(error)
        return CasResult(True) if answer == 1 else CasResult(False, answer)

    async def watch(self, id: str) -> None:
        try:
            await self._subscriber.subscribe(self._channel(id))
        except Exception as error:
            raise StoreError(str(error)) from error

    def unwatch(self, id: str) -> None:
        self._subscriber.unsubscribe(self._channel(id))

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

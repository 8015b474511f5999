"""A room is one Redis key, with a channel on which each write is published."""

import asyncio
import contextlib
import hashlib
from collections.abc import AsyncIterator
from importlib.resources import files

from redis.exceptions import NoScriptError, RedisError

from kmserver.stores.redis.nodes import Nodes
from kmserver.stores.redis.url import read_url
from kmserver.stores.store import CasResult, Listener, StoreError

_SCRIPT = files(__package__).joinpath("compare_and_set.lua").read_bytes()
_SCRIPT_HASH = hashlib.sha1(_SCRIPT, usedforsecurity=False).hexdigest()


class RedisStore:
    def __init__(self, url: str) -> None:
        self._target = read_url(url)
        self._database = self._target.options.get("db", 0)

    @contextlib.asynccontextmanager
    async def running(self, listener: Listener) -> AsyncIterator[None]:
        def on_message(channel: bytes, stored: bytes) -> None:
            listener.published(channel.partition(b"{")[2].partition(b"}")[0].decode(), stored)

        self._nodes = Nodes(self._target, on_message, listener.reconnected)
        maintenance = asyncio.create_task(self._nodes.maintain())
        try:
            yield
        finally:
            maintenance.cancel()
            await self._nodes.close()

    async def load(self, id: str) -> bytes | None:
        key = _key(id)
        try:
            stored: bytes | None = await self._nodes.run(key, "GET", key)
        except RedisError as error:
            return _foreign_value(error)
        return stored

    async def compare_and_set(
        self, id: str, old: bytes | None, new: bytes, lifetime_ms: int
    ) -> CasResult:
        key = _key(id)
        arguments = 1, key, old or b"", new, lifetime_ms, self._channel(id)
        try:
            try:
                answer = await self._nodes.run(key, "EVALSHA", _SCRIPT_HASH, *arguments)
            except NoScriptError:  # so it did not run
                answer = await self._nodes.run(key, "EVAL", _SCRIPT, *arguments)
        except RedisError as error:
            answer = _foreign_value(error)
        return CasResult(True) if answer == 1 else CasResult(False, answer)

    async def watch(self, id: str) -> None:
        try:
            await self._nodes.home().send("SUBSCRIBE", self._channel(id))
        except RedisError as error:
            raise StoreError(str(error)) from error

    def unwatch(self, id: str) -> None:
        self._nodes.home().tell("UNSUBSCRIBE", self._channel(id))

    def _channel(self, id: str) -> str:
        return f"{_key(id)}:{self._database}"  # unlike keys, channels are common to all databases


def _key(id: str) -> str:
    return f"km:room:{{{id}}}"  # the braces make the id a Cluster hash tag


def _foreign_value(error: RedisError) -> bytes:
    """A key of another type reads as a damaged room. Any other error is the store's failure."""
    if "WRONGTYPE" in str(error):
        return b""
    raise StoreError(str(error)) from error

"""What an operation knows of whoever called it."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import cached_property
from typing import Any, TypeVar

from kmserver.rooms.stream import Stream
from kmserver.services import Services

T = TypeVar("T")


class HungUpError(Exception):
    """The caller has gone, so there is nobody to answer."""


class Caller:
    """One request or message. `hang_up` returns when its connection is lost.

    A transport that can push passes a list of `streams`, and serves those that are added to it.
    One that limits slow calls passes `admit_slow`, which raises to refuse one.
    """

    def __init__(
        self,
        services: Services,
        hang_up: Callable[[], Awaitable[object]],
        streams: list[Stream] | None = None,
        admit_slow: Callable[[], None] | None = None,
    ) -> None:
        self.services = services
        self.streams = streams
        self._hang_up = hang_up
        self._admit_slow = admit_slow

    async def while_there(self, work: Coroutine[Any, Any, T], *, slow: bool = True) -> T:
        """Wait for `work`, and cancel it if the caller hangs up."""
        task = asyncio.create_task(work)
        try:
            if slow and self._admit_slow:
                self._admit_slow()
            await asyncio.wait([task, self._gone], return_when=asyncio.FIRST_COMPLETED)
            if not task.done():
                raise HungUpError
            return task.result()
        finally:
            task.cancel()

    @cached_property
    def _gone(self) -> asyncio.Future[Any]:
        # Made on demand: quick calls, which are most, never pay for watching the connection.
        return asyncio.ensure_future(self._hang_up())

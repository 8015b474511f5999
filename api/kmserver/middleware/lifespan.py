"""Starts an app that is sent no lifespan events, as Starlette sends none to a mounted one."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager

from starlette.types import ASGIApp, Receive, Scope, Send


class Lifespan:
    """Runs `running` from the app's start-up, or else from its first request."""

    def __init__(self, running: Callable[[], AbstractAsyncContextManager[None]]) -> None:
        self._running = running
        self._started = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    @contextlib.asynccontextmanager
    async def __call__(self, app: object) -> AsyncIterator[None]:
        async with self._running():
            self._started.set()
            yield

    def middleware(self, app: ASGIApp) -> ASGIApp:
        async def once_started(scope: Scope, receive: Receive, send: Send) -> None:
            if scope["type"] != "lifespan" and not self._started.is_set():
                await self._start()
            await app(scope, receive, send)

        return once_started

    async def _start(self) -> None:
        self._task = self._task or asyncio.create_task(self._run_until_cancelled())
        started = asyncio.create_task(self._started.wait())
        await asyncio.wait([started, self._task], return_when=asyncio.FIRST_COMPLETED)
        if started.cancel():
            self._task.result()  # raises what kept it from starting

    async def _run_until_cancelled(self) -> None:
        async with self(None):
            with contextlib.suppress(asyncio.CancelledError):  # as the event loop closes
                await asyncio.Event().wait()

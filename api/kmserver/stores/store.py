"""What every store offers."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import NamedTuple, Protocol

from kmserver.problems import ProblemError
from kmserver.stores.lobby import LobbyIndex
from kmserver.telemetry import metrics

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 1.5
_QUIET_SECONDS = 10
_reported_at: dict[type, float] = {}

Archive = Mapping[int, bytes] | None
"""What to keep beside a room, by slot, for as long as the room. None if it has never had any."""


class StoreError(Exception):
    """The store is down or full. A write that ends in this may still have happened."""


class CasResult(NamedTuple):
    done: bool
    found: bytes | None = None  # if not, what is there instead


class Listener(Protocol):
    def published(self, id: str, stored: bytes) -> None:
        """A watched room was written, by any process."""

    def reconnected(self) -> None:
        """All watches were lost, along with whatever was published meanwhile."""


class Store(Protocol):
    lobby: LobbyIndex

    def running(self, listener: Listener) -> AbstractAsyncContextManager[None]:
        """Start and stop. A store that is down starts too, and recovers by itself."""

    async def load(self, id: str) -> bytes | None: ...

    async def load_archived(self, id: str, slot: int) -> bytes | None: ...

    async def compare_and_set(
        self, id: str, old: bytes | None, new: bytes, lifetime_ms: int, archive: Archive = None
    ) -> CasResult:
        """If exactly `old` is stored, store and publish `new`, as one step. Never retried."""

    async def watch(self, id: str) -> None:
        """Return once every later write will be published to the listener."""

    def unwatch(self, id: str) -> None: ...


@asynccontextmanager
async def store_deadline() -> AsyncIterator[None]:
    """Bound some work with a store, and report its failure as `store_unavailable`."""
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            yield
    except (StoreError, TimeoutError) as error:
        report(error)
        detail = "the room store is down, full or slow; retry with the same key"
        raise ProblemError("store_unavailable", detail) from None


def report(error: Exception) -> None:
    """Count a store's failure, and log it, but not once for each of the calls that it fails."""
    metrics.STORE_ERRORS.inc()
    now = time.monotonic()
    if now - _reported_at.get(type(error), -_QUIET_SECONDS) >= _QUIET_SECONDS:
        _reported_at[type(error)] = now
        logger.warning("the room store failed: %s", str(error) or "no answer in time")

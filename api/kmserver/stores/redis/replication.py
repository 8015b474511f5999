"""Synchronous replication: a pipeline ends with WAIT, and its replies count only if that does."""

from collections.abc import Awaitable, Callable
from typing import Any

from kmserver.stores.redis.batcher import Command
from kmserver.stores.store import StoreError

_WAIT_MS = 1000


async def run_and_wait(
    pipeline: Callable[[list[Command]], Awaitable[list[Any]]],
    commands: list[Command],
    replicas: int,
) -> list[Any]:
    if not replicas:
        return await pipeline(commands)
    *replies, count = await pipeline([*commands, Command("", ("WAIT", replicas, _WAIT_MS))])
    if isinstance(count, Exception):
        return unconfirmed(replies, f"WAIT failed: {count}")
    if count < replicas:
        return unconfirmed(replies, f"{count} of {replicas} Redis replicas acknowledged in time")
    return replies


def unconfirmed(replies: list[Any], reason: str) -> list[Any]:
    """Errors are kept, since a redirect or a missing script can still be put right."""
    return [reply if isinstance(reply, Exception) else StoreError(reason) for reply in replies]

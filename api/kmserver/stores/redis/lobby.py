"""The lobby's index in Redis. Its keys share one Cluster slot, so that one script can use them."""

from collections.abc import Sequence
from typing import Any

import orjson

from kmserver.clock import now_ms
from kmserver.stores.lobby import Claim, Ticket
from kmserver.stores.redis.discovery import Discovery
from kmserver.stores.redis.scripts import Script
from kmserver.stores.store import StoreError
from kmserver.telemetry import metrics

_SCRIPT = Script("lobby.lua")
_PREFIX = "km:room:{lobby}:"  # within the pattern that access lists allow for rooms
_MORE_TO_PRUNE = 0


class RedisLobby:
    def __init__(self, discovery: Discovery) -> None:
        self._discovery = discovery

    async def update(self, add: Sequence[str], remove: Sequence[str], expires_at: int) -> None:
        await self._run("update", {"add": add, "remove": remove, "expires_at": expires_at})

    async def read(self, prefix: str, after: str, count: int) -> list[str]:
        found = await self._run("read", {"prefix": prefix, "after": after, "count": count})
        return [entry.decode() for entry in found]

    async def claim(self, claim: Claim) -> Ticket | None:
        kept = await self._run("claim", claim._asdict(), f"ticket:{claim.ticket}")
        return Ticket(*kept.decode().split(" ")) if kept else None

    async def _run(self, action: str, call: object, *more_keys: str) -> Any:
        keys = [_PREFIX + name for name in ("entries", "expiries", *more_keys)]
        try:
            with metrics.STORE_SECONDS["lobby"].time():
                while True:
                    arguments = action, now_ms(), orjson.dumps(call)
                    reply = await _SCRIPT.run(self._discovery, keys, *arguments)
                    if reply != _MORE_TO_PRUNE:
                        return reply
        except Exception as error:
            raise StoreError(str(error)) from error

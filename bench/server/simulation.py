"""What the players of a fault run share: the replicas to call, and retries by idempotency key."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from random import Random

from websockets.exceptions import ConnectionClosed, WebSocketException

from bench.server.client import Client, Json, RefusedError, UnansweredError, connected, new_key

RETRYABLE = ("store_unavailable", "overloaded", "opponent_away")
STREAM_CLOSED = "stream closed"  # between calls, so none failed

_CONNECTION_ERRORS = (OSError, EOFError, WebSocketException)
_MAX_PAUSE_SECONDS = 1
_MATCH_SECONDS = 0.02  # about as long as a match takes under this load


def _cause(error: Exception) -> str:
    if isinstance(error, RefusedError):
        return str(error.code)
    if isinstance(error, UnansweredError):
        return "unanswered"
    if isinstance(error, ConnectionClosed) or type(error) is ConnectionError:
        return STREAM_CLOSED
    return "no connection"


@dataclass
class Simulation:
    ports: list[int]
    random: Random
    stopping: bool = False
    clients: set[Client] = field(default_factory=set)
    retries: Counter[str] = field(default_factory=Counter)  # by cause
    matches: dict[str, list[Json]] = field(default_factory=dict)  # the answers, by caller's name
    endings_seen: set[str] = field(default_factory=set)

    async def pause(self) -> None:
        await asyncio.sleep(self.random.uniform(0, _MAX_PAUSE_SECONDS))

    @contextlib.asynccontextmanager
    async def attempt(self) -> AsyncIterator[None]:
        """Count a retryable failure, and back off. Any other ends the run."""
        try:
            yield
        except (RefusedError, *_CONNECTION_ERRORS) as error:
            if isinstance(error, RefusedError) and error.code not in RETRYABLE:
                raise
            self.retries[_cause(error)] += 1
            await self.pause()

    async def call_with_retries(self, method: str, **params: object) -> Json:
        """Make one call, on any replica, as often as it takes."""
        params = {"key": new_key()} | params
        while True:
            async with self.attempt(), connected(self.random.choice(self.ports)) as client:
                return await client.call(method, **params)

    async def match(self, kind: Json) -> Json:
        """Take a seat under a name of its own, by which any second seat can be found.

        A fault seldom hits so short a call. So the first attempt is cut off at a random moment,
        and the call is repeated once more after it has been answered.
        """
        name = f"player {len(self.matches)}"
        answers = self.matches[name] = []
        params = kind | {"name": name, "key": new_key()}
        async with self.attempt(), connected(self.random.choice(self.ports)) as client:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self.random.uniform(0, _MATCH_SECONDS)):
                    answers.append(await client.call("lobby.match", **params))
            client.cut()
        while len(answers) < 2:
            answers.append(await self.call_with_retries("lobby.match", **params))
        return answers[0]

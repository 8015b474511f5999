"""The process's subscriptions, on one pub/sub connection of their own.

redis-py would reconnect and resubscribe in silence, and what was published meanwhile would be
missed. So a connection is used only once: its subscriptions end with it, and the next is announced.
"""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable

from redis.asyncio.client import PubSub
from redis.exceptions import ConnectionError, ResponseError

from kmserver.stores.redis.deployment import Deployment
from kmserver.stores.redis.discovery import Discovery
from kmserver.stores.redis.tasks import cancel
from kmserver.stores.store import report

Outcome = asyncio.Future[Exception | None]

_CHECK_SECONDS = 0.5
_TIMEOUT_SECONDS = 3


class Subscriber:
    def __init__(
        self,
        discovery: Discovery,
        on_message: Callable[[str, bytes], None],
        on_connect: Callable[[], None],
    ) -> None:
        self._discovery = discovery
        self._on_message = on_message
        self._on_connect = on_connect
        self._channels: dict[str, Outcome] = {}
        self._unsent: deque[tuple[str, ...]] = deque()
        self._has_unsent = asyncio.Event()
        self._unanswered: deque[Outcome] = deque()

    async def subscribe(self, channel: str) -> None:
        """Return once Redis has confirmed it. Only a channel's first caller costs a round trip."""
        if channel not in self._channels:
            self._channels[channel] = self._request("SUBSCRIBE", channel)
        outcome = self._channels[channel]
        if error := await asyncio.shield(outcome):
            if self._channels.get(channel) is outcome:
                del self._channels[channel]
            raise error

    def unsubscribe(self, channel: str) -> None:
        if self._channels.pop(channel, None):
            self._request("UNSUBSCRIBE", channel)

    async def run(self) -> None:
        while True:
            try:
                await self._listen(await self._discovery.deployment())
            except Exception as error:
                report(error)
                self._reset(error)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_CHECK_SECONDS):
                    await self._has_unsent.wait()

    async def _listen(self, deployment: Deployment) -> None:
        async with deployment.pubsub() as pubsub:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                await pubsub.connect()
            connection = pubsub.connection
            assert connection
            connection.register_connect_callback(self._refuse_reconnection)
            jobs = self._write(pubsub), self._read(pubsub), self._ping(), _check(deployment, pubsub)
            tasks = [asyncio.create_task(job) for job in jobs]
            try:
                failed, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                await failed.pop()
            finally:
                await cancel(*tasks)
                connection.deregister_connect_callback(self._refuse_reconnection)

    async def _write(self, pubsub: PubSub) -> None:
        while await self._has_unsent.wait():
            self._has_unsent.clear()
            while self._unsent:
                await pubsub.execute_command(*self._unsent.popleft())

    async def _read(self, pubsub: PubSub) -> None:
        while True:
            try:
                message = await pubsub.get_message(timeout=None)
            except ResponseError as refusal:
                self._unanswered.popleft().set_result(refusal)
                continue
            assert message, "it has no handlers, and ignores nothing"
            if message["type"] != "message":
                self._unanswered.popleft().set_result(None)
            elif (channel := message["channel"].decode()) in self._channels:
                self._on_message(channel, message["data"])

    async def _ping(self) -> None:
        await self._round_trip()
        self._on_connect()
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            await self._round_trip()

    async def _round_trip(self) -> None:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            await asyncio.shield(self._request("PING"))

    def _request(self, *command: str) -> Outcome:
        self._unsent.append(command)
        self._has_unsent.set()
        self._unanswered.append(asyncio.get_running_loop().create_future())
        return self._unanswered[-1]

    def _reset(self, error: Exception) -> None:
        self._channels.clear()
        self._unsent.clear()
        self._has_unsent.clear()
        while self._unanswered:
            self._unanswered.popleft().set_result(error)

    def _refuse_reconnection(self, connection: object) -> None:
        raise ConnectionError("the connection that held the subscriptions was lost")


async def _check(deployment: Deployment, pubsub: PubSub) -> None:
    while True:
        await deployment.check_subscription(pubsub)
        await asyncio.sleep(_CHECK_SECONDS)

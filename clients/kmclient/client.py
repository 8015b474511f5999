"""The two clients: one that blocks, and one for asyncio."""

from collections.abc import AsyncGenerator, Generator
from typing import Self

from kmclient.call import Awaiting, Blocking
from kmclient.endpoint import Endpoint
from kmclient.operations import Budget, Operations
from kmclient.rooms import Admission, Room
from kmclient.seat import AsyncSeat, Seat
from kmclient.stream import RECONNECT_SECONDS, OnLost, Subscription
from kmclient.transport import AsyncTransport, Transport

__all__ = ["DEFAULT_URL", "AsyncClient", "Budget", "Client"]

DEFAULT_URL = "http://127.0.0.1:8000"


class Client(Operations[Seat], Blocking):
    """Talks to one server, from any number of threads.

    `timeout` is the seconds that an answer may take beyond a search or a wait. A call that meets
    a lost connection or a busy server is tried again for `retry_seconds`. An `api_key` goes with
    every call and stream, to this server alone.
    """

    def __init__(
        self,
        url: str = DEFAULT_URL,
        *,
        api_key: str | None = None,
        timeout: float = 10,
        retry_seconds: float = 10,
    ) -> None:
        self._transport = Transport(Endpoint(url, timeout, retry_seconds, api_key))
        self.url = self._transport.endpoint.url

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.close()

    def watch(
        self,
        room_id: str,
        *,
        reconnect_seconds: float = RECONNECT_SECONDS,
        on_lost: OnLost | None = None,
    ) -> Generator[Room, None, None]:
        """The room now and after each change, until the generator is closed.

        A lost stream calls `on_lost`, and is opened again within `reconnect_seconds`. It ends with
        an ApiError when the room is gone (`not_found`) or a seat's stream is `replaced`.
        """
        endpoint = self._transport.endpoint
        return self._transport.follow(
            Subscription(endpoint, room_id, None, reconnect_seconds, on_lost)
        )

    def _seat(self, admission: Admission) -> Seat:
        return Seat(self._transport, admission)


class AsyncClient(Operations[AsyncSeat], Awaiting):
    """`Client` for asyncio: await each call, and use `async with` and `async for`."""

    def __init__(
        self,
        url: str = DEFAULT_URL,
        *,
        api_key: str | None = None,
        timeout: float = 10,
        retry_seconds: float = 10,
    ) -> None:
        self._transport = AsyncTransport(Endpoint(url, timeout, retry_seconds, api_key))
        self.url = self._transport.endpoint.url

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._transport.close()

    def watch(
        self,
        room_id: str,
        *,
        reconnect_seconds: float = RECONNECT_SECONDS,
        on_lost: OnLost | None = None,
    ) -> AsyncGenerator[Room, None]:
        endpoint = self._transport.endpoint
        return self._transport.follow(
            Subscription(endpoint, room_id, None, reconnect_seconds, on_lost)
        )

    def _seat(self, admission: Admission) -> AsyncSeat:
        return AsyncSeat(self._transport, admission)

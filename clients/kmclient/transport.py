"""The I/O, blocking and with asyncio. Every decision is in the modules that these two share."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator, Generator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import TypeVar

import httpx

from kmclient.call import Call
from kmclient.endpoint import Endpoint
from kmclient.errors import ClientError
from kmclient.retries import Retries
from kmclient.rooms import Room
from kmclient.stream import Subscription

T = TypeVar("T")


class Transport:
    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        # Given a transport, httpx heeds no proxy variable. A proxy's loopback is not ours.
        self._http = httpx.Client(transport=httpx.HTTPTransport() if endpoint.is_local else None)

    def close(self) -> None:
        self._http.close()

    def call(self, call: Call[T]) -> T:
        retries = Retries(call, self.endpoint.retry_seconds)
        while True:
            try:
                with self._open(call) as response:
                    return call.then(self.endpoint.decode(response.read(), call.answer))
            except ClientError as error:
                if retries.shows_success(error):
                    return call.then(None)
                time.sleep(retries.delay_after(error))

    def follow(self, subscription: Subscription) -> Generator[Room, None, None]:
        while True:
            try:
                with self._open(subscription.next_call()) as response:
                    subscription.check(response)
                    for chunk in response.iter_text():
                        yield from subscription.read(chunk)
                raise subscription.closed()
            except ClientError as error:
                time.sleep(subscription.delay_after(error))

    @contextmanager
    def _open(self, call: Call[object]) -> Iterator[httpx.Response]:
        try:
            with self._http.stream(**self.endpoint.request(call)) as response:
                if not response.is_success:
                    response.read()
                    raise self.endpoint.error_of(response)
                yield response
        except httpx.RequestError as error:
            raise self.endpoint.unreachable(error) from error


class AsyncTransport:
    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        # Tasks are cheap, so a program may well follow more rooms than httpx's default pool holds.
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=20)
        direct = httpx.AsyncHTTPTransport(limits=limits) if endpoint.is_local else None
        self._http = httpx.AsyncClient(transport=direct, limits=limits)

    async def close(self) -> None:
        await self._http.aclose()

    async def call(self, call: Call[T]) -> T:
        retries = Retries(call, self.endpoint.retry_seconds)
        while True:
            try:
                async with self._open(call) as response:
                    return call.then(self.endpoint.decode(await response.aread(), call.answer))
            except ClientError as error:
                if retries.shows_success(error):
                    return call.then(None)
                await asyncio.sleep(retries.delay_after(error))

    async def follow(self, subscription: Subscription) -> AsyncGenerator[Room, None]:
        while True:
            try:
                async with self._open(subscription.next_call()) as response:
                    subscription.check(response)
                    async for chunk in response.aiter_text():
                        for room in subscription.read(chunk):
                            yield room
                raise subscription.closed()
            except ClientError as error:
                await asyncio.sleep(subscription.delay_after(error))

    @asynccontextmanager
    async def _open(self, call: Call[object]) -> AsyncIterator[httpx.Response]:
        try:
            async with self._http.stream(**self.endpoint.request(call)) as response:
                if not response.is_success:
                    await response.aread()
                    raise self.endpoint.error_of(response)
                yield response
        except httpx.RequestError as error:
            raise self.endpoint.unreachable(error) from error

"""One connection to one Redis server, shared by every call in the process.

redis-py opens it and speaks the protocol. Its client, with a pool and a connection for each
call under way, would cost more CPU than all the rest of a move. Here calls are written as they
come, and replies are matched to them in order. A call is never sent twice.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from hiredis import PushNotification, pack_command
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ConnectionError, ReadOnlyError, RedisError, ResponseError

from kmserver.stores.store import report

Word = str | bytes | int
OnMessage = Callable[[bytes, bytes], None]

_CONNECT_SECONDS = 2
_PING_SECONDS = 1
_PINGS_MISSED = 3  # before the server counts as dead


class Link:
    def __init__(
        self, connect: Callable[[], Awaitable[AbstractConnection]], on_message: OnMessage
    ) -> None:
        self.is_open = True
        self._on_message = on_message
        self._outbox: list[bytes] = []
        self._has_mail = asyncio.Event()
        self._unanswered: deque[asyncio.Future[Any] | None] = deque()
        self._pings_missed = 0
        self._task = asyncio.create_task(self._run(connect))
        self._task.add_done_callback(lambda _: self._fail("the connection was closed"))

    def send(self, *command: Word) -> asyncio.Future[Any]:
        """Send a command. Cancelling the reply takes nothing back, and harms no other call."""
        reply = asyncio.get_running_loop().create_future()
        self._post(command, reply)
        return reply

    def tell(self, *command: Word) -> None:
        """Send a command whose reply does not matter."""
        self._post(command, None)

    def close(self) -> asyncio.Task[None]:
        self.is_open = False
        self._task.cancel()
        return self._task

    def _post(self, command: tuple[Word, ...], reply: asyncio.Future[Any] | None) -> None:
        assert self.is_open, "callers ask for an open link each time"
        self._outbox.append(pack_command(command))  # type: ignore[arg-type]
        self._unanswered.append(reply)
        self._has_mail.set()

    async def _run(self, connect: Callable[[], Awaitable[AbstractConnection]]) -> None:
        connection = None
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                connection = await connect()
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._write(connection))
                tasks.create_task(self._read(connection))
                tasks.create_task(self._ping())
        except* (RedisError, OSError) as errors:
            report(errors.exceptions[0])
            self._fail(str(errors.exceptions[0]) or "no answer in time")
        finally:
            self.is_open = False
            if connection:
                await connection.disconnect(nowait=True)

    async def _write(self, connection: AbstractConnection) -> None:
        while await self._has_mail.wait():
            if not connection.is_connected:  # sending would open it again, unnoticed
                raise ConnectionError("the connection was lost")
            self._has_mail.clear()
            commands, self._outbox = self._outbox, []
            await connection.send_packed_command(commands, check_health=False)

    async def _read(self, connection: AbstractConnection) -> None:
        while True:
            try:
                answer = await connection.read_response(push_request=True)
            except ReadOnlyError:
                raise  # the server has become a replica, so look for the master again
            except ResponseError as refusal:
                answer = refusal
            self._pings_missed = 0
            if isinstance(answer, PushNotification) and answer[0] == b"message":
                self._on_message(answer[1], answer[2])
            else:
                _settle(self._unanswered.popleft(), answer)

    async def _ping(self) -> None:
        while self._pings_missed < _PINGS_MISSED:
            self._pings_missed += 1
            self.tell("PING")
            await asyncio.sleep(_PING_SECONDS)
        raise ConnectionError("Redis has stopped answering")

    def _fail(self, cause: str) -> None:
        self.is_open = False
        while self._unanswered:
            _settle(self._unanswered.popleft(), ConnectionError(cause))


def _settle(reply: asyncio.Future[Any] | None, answer: object) -> None:
    if reply is None or reply.done():
        return
    if isinstance(answer, Exception):
        reply.set_exception(answer)
    else:
        reply.set_result(answer)

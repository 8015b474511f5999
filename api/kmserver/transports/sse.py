"""A room's stream as server-sent events."""

import asyncio
import contextlib

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from kmserver import wire
from kmserver.operations.caller import Caller
from kmserver.rooms.streams.stream import Push, Stream
from kmserver.transports.requests import wait_for_disconnect

MEDIA_TYPE = "text/event-stream"

_HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}  # proxies must not hold back
# They end no line in SSE, but they do in readers that use Python's splitlines, as httpx does.
_UNICODE_LINE_ENDS = {each.encode(): b"\\u%04x" % ord(each) for each in "\x85\u2028\u2029"}
_HEARTBEAT = b": heartbeat\n\n"


def replaced_response(room_id: str) -> Response:
    return Response(_event("replaced", {"id": room_id}), 200, _HEADERS, MEDIA_TYPE)


class EventStream(Response):
    media_type = MEDIA_TYPE

    def __init__(self, subscribed: object, stream: Stream, caller: Caller) -> None:
        self._subscribed = subscribed
        self._stream = stream
        self._client = caller.client
        self._heartbeat_seconds = caller.services.heartbeat.interval
        self.status_code = 200
        self.init_headers(_HEADERS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def write(body: bytes, *, more: bool = True) -> None:
            await send({"type": "http.response.body", "body": body, "more_body": more})

        gone = asyncio.create_task(wait_for_disconnect(receive))
        gone.add_done_callback(lambda _: self._stream.close())
        with contextlib.closing(self._stream):
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            await write(_event("subscribed", self._subscribed))
            self._schedule_heartbeat()
            while (push := await self._next()) is None or push.kind == "room":
                await write(_event(*push) if push else _HEARTBEAT)
        await write(b"" if push.kind == "reconnect" else _event(*push), more=False)

    async def _next(self) -> Push | None:
        """The next push, or None when a heartbeat is due first."""
        try:
            async with asyncio.timeout_at(self._heartbeat_at):
                return await self._stream.next(self._client)
        except TimeoutError:
            self._schedule_heartbeat()
            return None

    def _schedule_heartbeat(self) -> None:
        self._heartbeat_at = asyncio.get_running_loop().time() + self._heartbeat_seconds


def _event(kind: str, data: object) -> bytes:
    encoded = wire.encode(data)
    if not encoded.isascii():
        for line_end, escape in _UNICODE_LINE_ENDS.items():
            encoded = encoded.replace(line_end, escape)
    return b"event: %s\ndata: %s\n\n" % (kind.encode(), encoded)

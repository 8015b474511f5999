"""Reading an HTTP request, for the transports that share it."""

from functools import partial

from starlette.requests import ClientDisconnect, Request
from starlette.types import Receive

from kmserver import wire
from kmserver.middleware.context import Transport, context_of
from kmserver.operations.caller import Caller
from kmserver.problems import DisconnectedError, ProblemError
from kmserver.rooms.streams.stream import Stream
from kmserver.services import Services


def http_caller(
    request: Request, services: Services, transport: Transport, streams: list[Stream] | None = None
) -> Caller:
    disconnected = partial(wait_for_disconnect, request.receive)
    return Caller(services, transport, context_of(request.scope), request, disconnected, streams)


async def wait_for_disconnect(receive: Receive) -> None:
    """Return when the connection is lost, or the response is complete."""
    while (await receive())["type"] != "http.disconnect":
        pass


async def read_body(request: Request) -> bytes:
    """Read a body, giving up as soon as it is too large."""
    wire.check_size(int(request.headers.get("content-length", "0").lstrip("0") or 0))
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            wire.check_size(len(body))
    except ClientDisconnect:
        raise DisconnectedError from None
    if not body and _was_dropped(request):
        detail = "the body was lost, because the request has an Upgrade header; send it without"
        raise ProblemError("bad_json", detail)
    await context_of(request.scope).client.loop_time.turn()  # many bodies may end at once
    return bytes(body)


def _was_dropped(request: Request) -> bool:
    """Plain uvicorn drops the body of a request that offers an upgrade. It must not run as `{}`."""
    headers = request.headers
    has_body = "transfer-encoding" in headers or headers.get("content-length", "0") != "0"
    return has_body and "upgrade" in headers

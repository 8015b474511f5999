"""What the transports over plain HTTP share."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive

from kmserver import wire
from kmserver.operations.caller import Caller, HungUpError
from kmserver.problems import ProblemError
from kmserver.rooms.stream import Stream
from kmserver.services import Services

NOBODY_LISTENING = 499  # the status that proxies log for a caller who hung up


def http_caller(
    request: Request, services: Services, streams: list[Stream] | None = None
) -> Caller:
    return Caller(services, partial(disconnection, request.receive), streams)


async def disconnection(receive: Receive) -> None:
    """Return when the connection is lost, or the response is complete."""
    while (await receive())["type"] != "http.disconnect":
        pass


async def read_body(request: Request) -> bytes:
    """Read a body, giving up as soon as it is too large."""
    body = bytearray()
    while True:
        message = await request.receive()
        if message["type"] == "http.disconnect":
            raise HungUpError
        body += message.get("body", b"")
        wire.check_size(len(body))
        if not message.get("more_body"):
            return bytes(body)


def json_response(value: object, status: int = 200) -> Response:
    return Response(wire.encode(value), status, media_type="application/json")


def problem_response(problem: ProblemError) -> Response:
    headers = {}
    if problem.retry_after is not None:
        headers["Retry-After"] = str(problem.retry_after)
    if problem.code == "bad_token":
        headers["WWW-Authenticate"] = "Bearer"
    body = wire.encode(problem.describe())
    return Response(body, problem.status, headers, "application/problem+json")

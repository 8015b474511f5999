"""What the transports over plain HTTP share."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope

from kmserver import wire
from kmserver.operations.caller import Caller, DisconnectedError, Origin, Transport
from kmserver.problems import ProblemError
from kmserver.rooms.streams.stream import Stream
from kmserver.services import Services

NOBODY_LISTENING = 499  # the status that proxies log for a caller who hung up
ID_HEADER = "X-Request-Id"
ORIGIN_KEY = "kmserver.origin"  # in a scope


def origin_of(scope: Scope) -> Origin:
    origin: Origin = scope[ORIGIN_KEY]
    return origin


def http_caller(
    request: Request, services: Services, transport: Transport, streams: list[Stream] | None = None
) -> Caller:
    hang_up = partial(disconnection, request.receive)
    return Caller(services, transport, origin_of(request.scope), hang_up, streams)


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
            raise DisconnectedError
        body += message.get("body", b"")
        wire.check_size(len(body))
        if not message.get("more_body"):
            return bytes(body)


class JsonResponse(Response):
    def __init__(self, value: object, status: int = 200) -> None:
        # Starlette's own constructor takes longer to work out these headers than orjson the body.
        self.status_code, self.body, self.background = status, wire.encode(value), None
        length = (b"content-length", b"%d" % len(self.body))
        self.raw_headers = [length, (b"content-type", b"application/json")]


def problem_response(problem: ProblemError) -> Response:
    headers = {}
    if problem.retry_after is not None:
        headers["Retry-After"] = str(problem.retry_after)
    if problem.code == "bad_token":
        headers["WWW-Authenticate"] = "Bearer"
    body = wire.encode(problem.describe())
    return Response(body, problem.status, headers, "application/problem+json")

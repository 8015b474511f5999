"""Identifies each request's client, and runs the request within that client's budgets."""

from typing import Protocol

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kmserver import wire
from kmserver.middleware import accounting
from kmserver.middleware.api_keys import KEY_HEADER, ApiKeys
from kmserver.middleware.clients import Client, Clients
from kmserver.middleware.context import CONTEXT_KEY, RequestContext, Transport, trace_id_in
from kmserver.middleware.limits import Limits
from kmserver.middleware.rejection_throttle import throttle_rejection
from kmserver.middleware.request_id import ID_KEY
from kmserver.problems import ProblemError
from kmserver.responses import problem_response

CONNECTION_KEY = "kmserver.connection"  # in a scope's state, under the kmserver command

_REFUSAL_KEY = "kmserver.refusal"  # in a scope
_KEY_FIELD = KEY_HEADER.lower().encode()
_PROBES = ("/healthz", "/readyz")

Headers = dict[bytes, bytes]


class Connection(Protocol):
    def begin_request(self, client: Client) -> None:
        """Count the connection as the client's. Raises ProblemError if it has too many."""

    def end_request(self) -> None: ...


class AdmissionMiddleware:
    """It is outside CORS, so that preflights are charged too."""

    def __init__(self, app: ASGIApp, clients: Clients, keys: ApiKeys) -> None:
        self._app, self._clients, self._keys = app, clients, keys

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers = dict(reversed(scope["headers"]))  # of a repeated one, the first
        client, scope[_REFUSAL_KEY] = self._identify(scope, headers)
        trace_id = trace_id_in(headers.get(b"traceparent", b"").decode("latin-1"))
        scope[CONTEXT_KEY] = RequestContext(client, scope[ID_KEY], trace_id)
        connection: Connection | None = scope.get("state", {}).get(CONNECTION_KEY)
        try:
            if connection:
                connection.begin_request(client)
        except ProblemError as too_many:
            scope[_REFUSAL_KEY] = too_many
            await throttle_rejection(too_many.status)
            return await self._app(scope, receive, send)
        try:
            await self._admit(client, _body_size(headers), scope, receive, send)
        finally:
            if connection:
                connection.end_request()

    def _identify(self, scope: Scope, headers: Headers) -> tuple[Client, ProblemError | None]:
        address = scope["client"][0] if scope.get("client") else ""
        # With no keys of its own, the server leaves the header to whatever gateway is in front.
        if self._keys and (secret := headers.get(_KEY_FIELD)) is not None:
            if key := self._keys.find(secret.decode("latin-1")):
                return self._clients.by_key(key, address), None
            refusal = ProblemError("bad_api_key", f"{KEY_HEADER} holds no key of this server")
            return self._clients.by_address(address), refusal
        if _route_path(scope) in _PROBES:  # so that they don't wait behind their address's calls
            return self._clients.peer(address), None
        return self._clients.by_address(address), None

    async def _admit(
        self, client: Client, size: int, scope: Scope, receive: Receive, send: Send
    ) -> None:
        received = 0

        async def receive_and_settle() -> Message:
            """A chunked body's size is known only at its end, and its call may then take long."""
            nonlocal size, received
            message = await receive()
            received += len(message.get("body", b""))
            if received < size and not message.get("more_body"):
                client.bytes_under_way.release(size - received)
                size = received
            return message

        if size:
            await client.bytes_under_way.acquire(size)
        try:
            await client.loop_time.turn()
            reading = receive_and_settle if size == wire.MAX_BYTES else receive
            await client.loop_time.run(self._app, scope, reading, send)
        finally:
            client.bytes_under_way.release(size)


class RefusalMiddleware:
    """Answers what admission refused. It is inside CORS, so that a page can read the answer."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits = app, limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (problem := scope.get(_REFUSAL_KEY)):
            return await self._app(scope, receive, send)
        transport: Transport = "rpc" if _route_path(scope) == "/rpc" else "rest"
        if scope["type"] == "websocket":
            transport = "ws"
        refusal = accounting.reject(problem, self._limits, transport, scope[CONTEXT_KEY])
        response = problem_response(refusal)
        if problem.code == "rate_limited":
            response.headers["Connection"] = "close"
        return await response(scope, receive, send)


def _route_path(scope: Scope) -> str:
    path: str = scope["path"]
    return path.removeprefix(scope.get("root_path", ""))


def _body_size(headers: Headers) -> int:
    """The most that will be read of it."""
    if b"transfer-encoding" in headers:
        return wire.MAX_BYTES
    return min(int(headers.get(b"content-length", b"").lstrip(b"0") or 0), wire.MAX_BYTES)

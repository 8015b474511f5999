"""Gives every request an id, and its client a name."""

import itertools
import re
import secrets
from typing import Literal, NamedTuple

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kmserver.middleware.limits import client_at

Transport = Literal["rest", "rpc", "ws"]

ID_HEADER = "X-Request-Id"

_SCOPE_KEY = "kmserver.context"
_HARMLESS_ID = re.compile(r"[\w.:-]{1,128}", re.ASCII)
_RESPONSE_STARTS = {"http.response.start", "websocket.accept", "websocket.http.response.start"}


class RequestContext(NamedTuple):
    client: str  # as the limits know it
    request_id: str


def context_of(scope: Scope) -> RequestContext:
    context: RequestContext = scope[_SCOPE_KEY]
    return context


class ContextMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._id_prefix = secrets.token_hex(6)
        self._numbers = itertools.count(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        id = Headers(scope=scope).get(ID_HEADER, "")
        if not _HARMLESS_ID.fullmatch(id):
            id = f"{self._id_prefix}-{next(self._numbers):x}"
        client = client_at(scope["client"][0] if scope.get("client") else "")
        scope[_SCOPE_KEY] = RequestContext(client, id)

        async def send_with_id(message: Message) -> None:
            if message["type"] in _RESPONSE_STARTS:
                message["headers"] = [*message.get("headers", ()), (b"x-request-id", id.encode())]
            await send(message)

        return await self._app(scope, receive, send_with_id)

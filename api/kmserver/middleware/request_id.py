"""Gives every request an id, and returns it with the response."""

import itertools
import re
import secrets

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

ID_HEADER = "X-Request-Id"
ID_KEY = "kmserver.request_id"  # in a scope

_HARMLESS_ID = re.compile(r"[\w.:-]{1,128}", re.ASCII)
_RESPONSE_STARTS = {"http.response.start", "websocket.accept", "websocket.http.response.start"}


class RequestIdMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._prefix = secrets.token_hex(6)
        self._numbers = itertools.count(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        id = Headers(scope=scope).get(ID_HEADER, "")
        if not _HARMLESS_ID.fullmatch(id):
            id = f"{self._prefix}-{next(self._numbers):x}"
        scope[ID_KEY] = id

        async def send_with_id(message: Message) -> None:
            if message["type"] in _RESPONSE_STARTS:
                message["headers"] = [*message.get("headers", ()), (b"x-request-id", id.encode())]
            await send(message)

        return await self._app(scope, receive, send_with_id)

"""What every request passes first: it gets an id, and its client a name."""

import itertools
import re
import secrets
from collections.abc import Awaitable

from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kmserver.middleware.limits import client_at
from kmserver.operations.caller import Origin
from kmserver.services import Services
from kmserver.transports.http import ID_HEADER, ORIGIN_KEY

_ID_NAME = ID_HEADER.lower().encode()
_HARMLESS_ID = re.compile(rb"[\w.:-]{1,128}")
_ANSWERS = {"http.response.start", "websocket.accept", "websocket.http.response.start"}


class Edge:
    """A POST to a fixed path among `calls` goes straight to its endpoint, unless it needs CORS.

    On the way through `app`, with its layers and its list of routes, a quick call would spend a
    fifth of its time.
    """

    def __init__(self, app: ASGIApp, calls: list[Route], services: Services) -> None:
        self._app, self._services = app, services
        self._shortcuts = {
            route.path: route.app
            for route in calls
            if route.methods == {"POST"} and not route.param_convertors
        }
        self._id_prefix = secrets.token_hex(6).encode()
        self._numbers = itertools.count(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers = dict(scope["headers"])
        id = headers.get(_ID_NAME)
        if not id or not _HARMLESS_ID.fullmatch(id):
            id = b"%s-%x" % (self._id_prefix, next(self._numbers))
        client = client_at(scope["client"][0] if scope["client"] else "")
        scope[ORIGIN_KEY] = Origin(client, id.decode())

        def send_with_id(message: Message) -> Awaitable[None]:
            if message["type"] in _ANSWERS:
                message["headers"] = [*message.get("headers", ()), (_ID_NAME, id)]
                if self._services.stopping and scope["type"] == "http":
                    message["headers"].append((b"connection", b"close"))
            return send(message)

        app = self._app
        if scope.get("method") == "POST" and b"origin" not in headers:
            app = self._shortcuts.get(scope["path"], app)
        return await app(scope, receive, send_with_id)

"""Decides who may open the WebSocket /ws."""

import contextlib
from collections.abc import Iterator

from starlette.datastructures import Headers
from starlette.types import Receive, Scope, Send

from kmserver.middleware import accounting
from kmserver.problems import ProblemError, shutting_down
from kmserver.services import Services
from kmserver.telemetry import metrics
from kmserver.transports.http import origin_of, problem_response
from kmserver.transports.websocket_session import Session


class Endpoint:
    """Plain ASGI: each move sends three messages, and every layer around them shows in its cost."""

    def __init__(self, services: Services) -> None:
        self._services = services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()  # the request to connect
        if not self._is_allowed(Headers(scope=scope)):
            await send({"type": "websocket.close"})
            return
        origin = origin_of(scope)
        session = Session(send, self._services, origin)
        with contextlib.ExitStack() as place:
            try:
                place.enter_context(self._admitted(session, origin.client))
            except ProblemError as problem:
                refusal = accounting.reject(problem, self._services.limits, "ws", origin)
                await problem_response(refusal)(scope, receive, send)
            else:
                await send({"type": "websocket.accept"})
                await session.serve(receive)

    @contextlib.contextmanager
    def _admitted(self, session: Session, client: str) -> Iterator[None]:
        services = self._services
        if services.closing:
            raise shutting_down()
        if len(services.sessions) >= services.settings.max_streams:
            raise ProblemError("overloaded", "this server has no room for more WebSockets")
        with services.limits.websockets.acquire(client), metrics.WEBSOCKETS.track_inprogress():
            services.sessions.add(session)
            try:
                yield
            finally:
                services.sessions.remove(session)

    def _is_allowed(self, headers: Headers) -> bool:
        """Browsers don't apply CORS to a WebSocket, so the server has to."""
        origin, allowed = headers.get("origin"), self._services.settings.allowed_origins
        if origin is None or "*" in allowed or origin in allowed:
            return True
        return origin.partition("://")[2] == headers.get("host")

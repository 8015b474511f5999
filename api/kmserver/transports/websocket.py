"""Decides who may open the WebSocket /ws."""

import contextlib
from collections.abc import Iterator

from starlette.websockets import WebSocket

from kmserver.middleware import accounting
from kmserver.middleware.clients import Client
from kmserver.middleware.context import context_of
from kmserver.problems import ProblemError, shutting_down
from kmserver.responses import problem_response
from kmserver.services import Services
from kmserver.telemetry import metrics
from kmserver.transports.websocket_session import Session


async def endpoint(services: Services, socket: WebSocket) -> None:
    if not _is_origin_allowed(socket, services.settings.allowed_origins):
        await socket.close()
        return
    context = context_of(socket.scope)
    session = Session(socket, services, context)
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(_admitted(services, session, context.client))
        except ProblemError as problem:
            refusal = accounting.reject(problem, services.limits, "ws", context)
            await socket.send_denial_response(problem_response(refusal))
        else:
            await socket.accept()
            await session.serve()


@contextlib.contextmanager
def _admitted(services: Services, session: Session, client: Client) -> Iterator[None]:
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


def _is_origin_allowed(socket: WebSocket, allowed: list[str]) -> bool:
    """Browsers don't apply CORS to a WebSocket, so the server has to."""
    origin = socket.headers.get("origin")
    if origin is None or "*" in allowed or origin in allowed:
        return True
    return origin.partition("://")[2] == socket.headers.get("host")

"""Puts the transports together as one ASGI application."""

from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp

from kmcore.errors import quote
from kmserver.middleware import accounting
from kmserver.middleware.request_id import Edge
from kmserver.pages import probes, web
from kmserver.problems import ProblemError
from kmserver.schema import docs, openapi
from kmserver.services import Services
from kmserver.transports import jsonrpc, rest, websocket
from kmserver.transports.http import ID_HEADER, origin_of, problem_response


def create_app(services: Services) -> ASGIApp:
    cors = Middleware(
        CORSMiddleware,
        allow_origins=services.settings.allowed_origins,
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
        expose_headers=["Retry-After", ID_HEADER],
    )
    calls = [*rest.routes(services), jsonrpc.route(services)]
    app = Starlette(
        routes=[
            *calls,
            WebSocketRoute("/ws", websocket.Endpoint(services)),
            *probes.routes(services),
            Route("/openapi.json", openapi.endpoint),
            Route("/docs", docs.endpoint),
            *web.routes(),
        ],
        middleware=[cors],
        exception_handlers=dict.fromkeys((404, 405), partial(_no_route, services)),
        lifespan=lambda app: services.rooms.running(),
    )
    app.router.redirect_slashes = False
    return Edge(app, calls, services)


async def _no_route(services: Services, request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    if allowed := (error.headers or {}).get("Allow"):
        problem = ProblemError("method_not_allowed", f"this route takes {allowed}")
    else:
        detail = f"there is nothing at {quote(request.scope['path'])}; /docs lists the routes"
        problem = ProblemError("not_found", detail)
    response = problem_response(
        accounting.reject(problem, services.limits, "rest", origin_of(request.scope))
    )
    response.headers.update(error.headers or {})
    return response

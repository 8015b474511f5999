"""Puts the transports together as one ASGI application."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute

from kmcore.errors import quote
from kmserver.problems import ProblemError
from kmserver.services import Services
from kmserver.transports import docs, jsonrpc, openapi, rest, web, websocket
from kmserver.transports.http import json_response, problem_response


def create_app(services: Services) -> Starlette:
    async def health(request: Request) -> Response:
        return json_response({"status": "ok"})

    async def readiness(request: Request) -> Response:
        if services.draining:
            return problem_response(ProblemError("overloaded", "this server is shutting down"))
        return json_response({"status": "ok"})

    cors = Middleware(
        CORSMiddleware,
        allow_origins=services.settings.allowed_origins,
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
        expose_headers=["Retry-After"],
    )
    app = Starlette(
        routes=[
            *rest.routes(services),
            jsonrpc.route(services),
            WebSocketRoute("/ws", websocket.Endpoint(services)),
            Route("/healthz", health),
            Route("/readyz", readiness),
            Route("/openapi.json", openapi.endpoint),
            Route("/docs", docs.endpoint),
            *web.routes(),
        ],
        middleware=[cors],
        exception_handlers={404: _no_route, 405: _wrong_method},
        lifespan=lambda app: services.running(),
    )
    app.router.redirect_slashes = False
    return app


async def _no_route(request: Request, error: Exception) -> Response:
    detail = f"there is nothing at {quote(request.scope['path'])}; /docs lists the routes"
    return problem_response(ProblemError("not_found", detail))


async def _wrong_method(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    assert error.headers
    allowed = error.headers["Allow"]
    response = problem_response(ProblemError("method_not_allowed", f"this route takes {allowed}"))
    response.headers["Allow"] = allowed
    return response

"""Puts the transports, the pages and the middleware together as one ASGI application."""

import os
from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import WebSocketRoute
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from kmcore.errors import quote
from kmserver.middleware import accounting
from kmserver.middleware.admission import AdmissionMiddleware, RefusalMiddleware
from kmserver.middleware.api_keys import ApiKeys
from kmserver.middleware.context import context_of
from kmserver.middleware.lifespan import Lifespan
from kmserver.middleware.request_id import ID_HEADER, RequestIdMiddleware
from kmserver.pages import probes, reference, web
from kmserver.problems import ProblemError
from kmserver.responses import problem_response
from kmserver.services import Services
from kmserver.settings import read_settings
from kmserver.transports import jsonrpc, rest, websocket


def create_app() -> Starlette:
    """The API and the web client, configured by the KM_ variables. An ASGI factory."""
    return build_app(Services(read_settings([], os.environ)))


def build_app(services: Services) -> Starlette:
    settings, lifespan = services.settings, Lifespan(services.running)
    middleware = [
        Middleware(RequestIdMiddleware),
        Middleware(lifespan.middleware),
        Middleware(AdmissionMiddleware, services.clients, ApiKeys(settings.api_keys)),
        Middleware(
            CORSMiddleware,
            allow_origins=settings.allowed_origins,
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            expose_headers=["Retry-After", ID_HEADER],
        ),
        Middleware(RefusalMiddleware, services.limits),
    ]
    if settings.proxy_networks:
        proxies = Middleware(ProxyHeadersMiddleware, settings.proxy_networks)
        middleware.insert(0, proxies)
    app = Starlette(
        routes=[
            *rest.routes(services),
            jsonrpc.route(services),
            WebSocketRoute("/ws", partial(websocket.endpoint, services)),
            *probes.routes(services),
            *reference.routes(),
            *web.routes(),
        ],
        middleware=middleware,
        exception_handlers=dict.fromkeys((404, 405), partial(_no_route, services)),
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False
    return app


async def _no_route(services: Services, request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    if allowed := (error.headers or {}).get("Allow"):
        problem = ProblemError("method_not_allowed", f"this route takes {allowed}")
    else:
        path, prefix = request.scope["path"], request.scope.get("root_path", "")
        detail = f"there is nothing at {quote(path)}; {prefix}/docs lists the routes"
        problem = ProblemError("not_found", detail)
    response = problem_response(
        accounting.reject(problem, services.limits, "rest", context_of(request.scope))
    )
    response.headers.update(error.headers or {})
    return response

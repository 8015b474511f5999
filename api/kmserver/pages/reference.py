"""Serves the API's description of itself."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from kmserver.responses import JsonResponse
from kmserver.schema import docs, openapi

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def routes() -> list[Route]:
    return [Route("/openapi.json", _openapi), Route("/docs", _docs)]


async def _openapi(request: Request) -> Response:
    prefix = request.scope.get("root_path")
    return JsonResponse(openapi.document() | ({"servers": [{"url": prefix}]} if prefix else {}))


async def _docs(request: Request) -> Response:
    return HTMLResponse(docs.page(), headers={"Content-Security-Policy": _POLICY})

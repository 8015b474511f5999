"""Serves each operation at its REST route."""

from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kmcore.errors import quote
from kmserver import wire
from kmserver.middleware.rejection_throttle import throttle_rejection
from kmserver.operations import OPERATIONS
from kmserver.operations.caller import Caller
from kmserver.operations.operation import Operation, invalid
from kmserver.problems import DisconnectedError, ProblemError
from kmserver.responses import CLIENT_CLOSED_REQUEST, JsonResponse, problem_response
from kmserver.services import Services
from kmserver.transports import sse
from kmserver.transports.requests import http_caller, read_body

_LONGEST_QUERY = 4096


def routes(services: Services) -> list[Route]:
    return [_route(operation, services) for operation in OPERATIONS.values()]


def _route(operation: Operation, services: Services) -> Route:
    endpoint = partial(_serve, operation, services)
    route = Route(operation.path, endpoint, methods=[operation.verb], name=operation.name)
    if operation.streams:
        route.methods = {operation.verb}  # a HEAD would take the seat, and never end
    return route


async def _serve(operation: Operation, services: Services, request: Request) -> Response:
    caller = http_caller(request, services, "rest", [])
    try:
        work = partial(_answer, operation, request, caller)
        return await caller.account(operation.name, request.path_params.get("id"), work)
    except DisconnectedError:
        return Response(status_code=CLIENT_CLOSED_REQUEST)
    except ProblemError as problem:
        if problem.code == "replaced":
            return sse.replaced_response(request.path_params["id"])
        await throttle_rejection(problem.status)
        return problem_response(problem)


async def _answer(operation: Operation, request: Request, caller: Caller) -> Response:
    fields = await _fields(request, operation, caller)
    result = await operation.call(fields, caller, from_text=operation.verb == "GET")
    if caller.streams:
        return sse.EventStream(result, caller.streams[0], caller)
    return JsonResponse(result, operation.status)


async def _fields(request: Request, operation: Operation, caller: Caller) -> dict[str, Any]:
    """Gather a call's fields from the path, the Authorization header, and the query or body."""
    outer = dict(request.path_params)
    if "token" in operation.fields:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        outer["token"] = token.strip() if scheme.lower() == "bearer" else None
    try:
        inner = _query_fields(request) if operation.verb == "GET" else await _body_fields(request)
        for name in outer.keys() & inner.keys():
            place = "the header Authorization: Bearer TOKEN" if name == "token" else "the path"
            raise invalid(name, f"{name} belongs only in {place}")
    except ProblemError:
        await operation.on_invalid_params(outer, caller)
        raise
    return inner | outer


def _query(request: Request) -> list[tuple[str, str]]:
    if len(request.scope["query_string"]) > _LONGEST_QUERY:  # decoding it is slow
        raise ProblemError("too_large", f"a query may have {_LONGEST_QUERY} bytes at most")
    return request.query_params.multi_items()


def _query_fields(request: Request) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in _query(request):
        if name in fields:
            raise invalid(name, f"{quote(name)} is given twice")
        fields[name] = None if value == "null" else value
    return fields


async def _body_fields(request: Request) -> dict[str, Any]:
    body = await read_body(request)
    wire.check_list_lengths(body)
    fields = wire.decode(body) if body.strip() else {}
    if not isinstance(fields, dict):
        raise invalid(None, "the body must be a JSON object")
    if request.scope["query_string"]:
        for name, _ in _query(request):
            raise invalid(name, f"{quote(name)} is in the query, but a POST takes a JSON body")
    return fields

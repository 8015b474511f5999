"""Serves each operation at its REST route."""

from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from kmcore.errors import quote
from kmserver import wire
from kmserver.middleware import accounting
from kmserver.middleware.rejection_throttle import throttle_rejection
from kmserver.operations import OPERATIONS
from kmserver.operations.caller import Caller, DisconnectedError
from kmserver.operations.operation import Operation, invalid
from kmserver.problems import RETRY_STATUSES, ProblemError
from kmserver.services import Services
from kmserver.transports import sse
from kmserver.transports.http import (
    NOBODY_LISTENING,
    JsonResponse,
    http_caller,
    problem_response,
    read_body,
)


def routes(services: Services) -> list[Route]:
    return [_route(operation, services) for operation in OPERATIONS.values()]


def _route(operation: Operation, services: Services) -> Route:
    endpoint = _Endpoint(operation, services)
    route = Route(operation.path, endpoint, methods=[operation.verb], name=operation.name)
    if operation.streams:
        route.methods = {operation.verb}  # a HEAD would take the seat, and never end
    return route


class _Endpoint:
    def __init__(self, operation: Operation, services: Services) -> None:
        self._operation, self._services = operation, services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        caller = http_caller(request, self._services, "rest", [])
        try:
            work = partial(self._answer, request, caller)
            response = await accounting.account(self._operation.name, caller, work)
        except DisconnectedError:
            response = Response(status_code=NOBODY_LISTENING)
        except ProblemError as problem:
            if problem.code == "replaced":
                response = sse.replaced_response(request.path_params["id"])
            else:
                response = problem_response(problem)
        if response.status_code in RETRY_STATUSES:
            await throttle_rejection(response.status_code)
        await response(scope, receive, send)

    async def _answer(self, request: Request, caller: Caller) -> Response:
        operation = self._operation
        fields = await _fields(request, operation, caller)
        result = await operation.call(fields, caller, from_text=operation.verb == "GET")
        if caller.streams:
            return sse.EventStream(result, caller.streams[0], self._services.heartbeat.interval)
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


def _query_fields(request: Request) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in request.query_params.multi_items():
        if name in fields:
            raise invalid(name, f"{quote(name)} is given twice")
        fields[name] = None if value == "null" else value
    return fields


async def _body_fields(request: Request) -> dict[str, Any]:
    body = await read_body(request)
    fields = wire.decode(body) if body.strip() else {}
    if not isinstance(fields, dict):
        raise invalid(None, "the body must be a JSON object")
    if request.scope["query_string"]:
        for name in request.query_params:
            raise invalid(name, f"{quote(name)} is in the query, but a POST takes a JSON body")
    return fields

"""JSON-RPC 2.0: answers a message, whichever way it came, and serves POST /rpc."""

import asyncio
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kmcore.errors import quote
from kmserver import wire
from kmserver.middleware import accounting
from kmserver.middleware.rejection_throttle import throttle_rejection
from kmserver.operations import OPERATIONS
from kmserver.operations.caller import Caller
from kmserver.operations.operation import invalid
from kmserver.problems import DisconnectedError, ProblemError, shutting_down
from kmserver.responses import CLIENT_CLOSED_REQUEST, JsonResponse
from kmserver.schema import openrpc
from kmserver.schema.rpc_errors import INVALID_CALL, NO_SUCH_METHOD, number_for
from kmserver.services import Services
from kmserver.transports.requests import http_caller, read_body

MAX_BATCH = 50

Reply = dict[str, Any]

_ID_TYPES = (str, int, float, type(None))


def route(services: Services) -> Route:
    async def endpoint(request: Request) -> Response:
        caller = http_caller(request, services, "rpc")
        try:
            reply = await answer(await read_body(request), caller)
        except DisconnectedError:
            return Response(status_code=CLIENT_CLOSED_REQUEST)
        except ProblemError as problem:
            reply = _no_call(caller, None, problem)
        return JsonResponse(reply) if reply else Response(status_code=204)

    return Route("/rpc", endpoint, methods=["POST"])


async def answer(message: bytes, caller: Caller) -> Reply | list[Reply] | None:
    """The reply to a call or a batch, or None if it held only notifications."""
    reply = await _answer_message(message, caller)
    last = reply[-1] if isinstance(reply, list) else reply
    if last and "error" in last:
        await throttle_rejection(last["error"]["data"]["status"])
    return reply


async def _answer_message(message: bytes, caller: Caller) -> Reply | list[Reply] | None:
    try:
        calls = wire.decode(message)
    except ProblemError as problem:
        return _no_call(caller, None, problem)
    if not isinstance(calls, list):
        return await _answer_call(calls, caller)
    if not calls:
        return _no_call(caller, None, invalid(None, "the batch is empty"), INVALID_CALL)
    if len(calls) > MAX_BATCH:
        detail = f"a batch may hold {MAX_BATCH} calls"
        return _no_call(caller, None, ProblemError("too_large", detail))
    replies = await asyncio.gather(*(_answer_call(call, caller) for call in calls))
    return [reply for reply in replies if reply] or None


async def _answer_call(call: Any, caller: Caller) -> Reply | None:
    if fault := _envelope_fault(call):
        has_id = isinstance(call, dict) and type(call.get("id")) in _ID_TYPES
        return _no_call(caller, call.get("id") if has_id else None, fault, INVALID_CALL)
    call_id, method = call.get("id"), call["method"]
    if method not in OPERATIONS and method != "rpc.discover":
        detail = f"unknown method {quote(method)}; rpc.discover lists them"
        reply = _no_call(caller, call_id, ProblemError("not_found", detail), NO_SUCH_METHOD)
    elif caller.streams is None and method in OPERATIONS and OPERATIONS[method].streams:
        detail = f"{method} needs a connection that stays open: call it on the WebSocket /ws"
        reply = _no_call(caller, call_id, ProblemError("not_found", detail), NO_SUCH_METHOD)
    else:
        work = partial(_run, method, call.get("params") or {}, caller)
        try:
            result = await caller.account(method, work)
            reply = {"jsonrpc": "2.0", "id": call_id, "result": result}
        except DisconnectedError:
            return None
        except ProblemError as problem:
            reply = _failure(call_id, problem)
    return reply if "id" in call else None


async def _run(method: str, params: dict[str, object] | list[object], caller: Caller) -> object:
    if isinstance(params, list):
        raise invalid("params", "params are given by name, in an object")
    if caller.transport == "ws" and caller.services.closing:
        raise shutting_down()  # the socket may close before an answer is ready
    if method == "rpc.discover":
        return openrpc.document()
    return await OPERATIONS[method].call(params, caller)


def _envelope_fault(call: object) -> ProblemError | None:
    if not isinstance(call, dict):
        return invalid(None, "a call must be a JSON object")
    if call.get("jsonrpc") != "2.0":
        return invalid("jsonrpc", 'jsonrpc must be "2.0"')
    if not isinstance(call.get("method"), str):
        return invalid("method", "method must be a string")
    if type(call.get("id")) not in _ID_TYPES:
        return invalid("id", "id must be a string, a number or null")
    if not isinstance(call.get("params"), dict | list | None):
        return invalid("params", "params must be an object")
    return None


def _no_call(
    caller: Caller, call_id: object, problem: ProblemError, number: int | None = None
) -> Reply:
    """Refuse what reaches no operation."""
    refusal = accounting.reject(problem, caller.services.limits, caller.transport, caller.context)
    return _failure(call_id, refusal, number if refusal is problem else None)


def _failure(call_id: object, problem: ProblemError, number: int | None = None) -> Reply:
    error = {
        "code": number or number_for(problem.code),
        "message": str(problem),
        "data": problem.describe(),
    }
    return {"jsonrpc": "2.0", "id": call_id, "error": error}

"""JSON-RPC 2.0: answers a message, whichever way it came, and serves POST /rpc."""

import asyncio
from codecs import BOM_UTF8
from functools import cache, partial
from itertools import compress
from typing import Any

import msgspec
import orjson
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

_ID_TYPES = (str, int, orjson.Fragment, type(None))


class _WithId(msgspec.Struct):
    id: msgspec.Raw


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
        calls = _decode(message)
    except ProblemError as problem:
        return _no_call(caller, None, problem)
    if not isinstance(calls, list):
        return await _answer_call(calls, caller)
    if not calls:
        return _no_call(caller, None, invalid(None, "the batch is empty"), INVALID_CALL)
    if len(calls) > MAX_BATCH:
        detail = f"a batch may hold {MAX_BATCH} calls"
        return _no_call(caller, None, ProblemError("too_large", detail))
    run = partial(caller.client.loop_time.run, _answer_in_turn, caller)
    replies = await asyncio.gather(*map(run, calls))
    return [reply for reply in replies if reply] or None


def _decode(message: bytes) -> Any:
    """orjson reads an integer past 64 bits as a float, so such an id is kept as it was written."""
    decoded = wire.decode(message)
    calls = decoded if isinstance(decoded, list) else [decoded]
    rounded = [
        isinstance(call, dict) and isinstance(call.get("id"), float) for call in calls[:MAX_BATCH]
    ]
    if any(rounded) and len(calls) <= MAX_BATCH:
        texts = [message.removeprefix(BOM_UTF8)]
        if isinstance(decoded, list):
            texts = [*map(bytes, msgspec.json.decode(texts[0], type=list[msgspec.Raw]))]
        for call, text in compress(zip(calls, texts, strict=True), rounded):
            call["id"] = orjson.Fragment(bytes(msgspec.json.decode(text, type=_WithId).id))
    return decoded


async def _answer_in_turn(caller: Caller, call: Any) -> Reply | None:
    await caller.client.loop_time.turn()
    reply = await _answer_call(call, caller)
    if reply and "result" in reply:  # encoded here, since all at once would hold the loop
        reply["result"] = wire.encode_once(reply["result"])
    return reply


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
        params = call.get("params") or {}
        work = partial(_run, method, params, caller)
        room = params.get("id") if isinstance(params, dict) else None
        try:
            result = await caller.account(method, room, work)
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
        return _discovery() | {"servers": openrpc.servers(caller.connection)}
    return await OPERATIONS[method].call(params, caller)


@cache
def _discovery() -> dict[str, orjson.Fragment]:
    return {name: wire.encode_once(part) for name, part in openrpc.document().items()}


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

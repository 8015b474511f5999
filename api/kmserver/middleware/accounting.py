"""Counts each call against its client's rate limit, and records it in the metrics and the log.

Only names of our own and hashes are recorded. A path or a field could hold a secret.
"""

import hashlib
import logging
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from time import perf_counter
from typing import Literal, TypeVar

from kmserver.middleware.context import RequestContext, Transport
from kmserver.middleware.limits import Limits
from kmserver.problems import DisconnectedError, ProblemError, as_problem
from kmserver.telemetry import metrics

T = TypeVar("T")

logger = logging.getLogger("kmserver.calls")

_ROOM_HASH_DIGITS = 16
_LONGEST_ROOM_ID = 64

_calls = cache(metrics.CALLS.labels)
_call_seconds = cache(metrics.CALL_SECONDS.labels)
_latency = cache(metrics.LATENCY.labels)
_key_calls = cache(metrics.API_KEY_CALLS.labels)


@dataclass
class Call:
    operation: str
    transport: Transport
    context: RequestContext
    room: object = None  # the id, as the caller gave it
    kind: Literal["instant", "search", "poll"] = "instant"


CURRENT_CALL: ContextVar[Call] = ContextVar("call")
"""For an operation to add what only it can know."""


async def account(call: Call, limits: Limits, work: Callable[[], Awaitable[T]]) -> T:
    """Do a call's work. Whatever goes wrong comes out as a ProblemError or a DisconnectedError."""
    started, code = perf_counter(), "hung_up"
    CURRENT_CALL.set(call)
    try:
        limits.calls.spend(call.context.client)
        result = await work()
        code = "ok"
        return result
    except DisconnectedError:
        raise
    except Exception as error:
        # No reference cycle through a traceback, which would keep the call's game until the next
        # garbage collection: Python unbinds this name, and the inner frames are let go.
        error = as_problem(error, call.context.request_id).with_traceback(None)
        code = error.code
        raise error from None
    finally:
        _record(call, code, perf_counter() - started)


def reject(
    problem: ProblemError, limits: Limits, transport: Transport, context: RequestContext
) -> ProblemError:
    """Account for a call that reaches no operation, and give what to tell its caller."""
    try:
        limits.calls.spend(context.client)
    except ProblemError as refusal:
        problem = refusal
    _record(Call("none", transport, context), problem.code, 0)
    return problem


def _record(call: Call, code: str, seconds: float) -> None:
    client, request_id, trace_id = call.context
    _calls(call.operation, call.transport, code).inc()
    if code == "ok":  # refusals are instant, and would flatter an overloaded server
        _call_seconds(call.operation).observe(seconds)
        _latency(call.operation, call.kind).observe(seconds)
    if client.kind == "key":
        _key_calls(client.name, code).inc()
    fields = {
        "request_id": request_id,
        "client": client.name,
        "transport": call.transport,
        "operation": call.operation,
        "code": code,
        "ms": round(seconds * 1000, 2),
        "room": _room_hash(call.room),
        "trace_id": trace_id,
    }
    logger.info("call", extra={"fields": fields})


def _room_hash(id: object) -> str | None:
    """An id lets anyone watch its room, so the log has only what can be computed from it."""
    if not isinstance(id, str) or len(id) > _LONGEST_ROOM_ID:
        return None
    return hashlib.sha256(id.encode()).hexdigest()[:_ROOM_HASH_DIGITS]

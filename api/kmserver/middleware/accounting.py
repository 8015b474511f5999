"""Counts each call against its client's rate limit, and records it in the metrics and the log.

Only names of our own are recorded. A path or a field could hold a secret.
"""

import logging
from collections.abc import Awaitable, Callable
from functools import cache
from time import perf_counter
from typing import TypeVar

from kmserver.middleware.context import RequestContext, Transport
from kmserver.middleware.limits import Limits
from kmserver.problems import DisconnectedError, ProblemError, as_problem
from kmserver.telemetry import metrics

T = TypeVar("T")

logger = logging.getLogger("kmserver.calls")

_NO_OPERATION = "none"

_calls = cache(metrics.CALLS.labels)
_call_seconds = cache(metrics.CALL_SECONDS.labels)


async def account(
    operation: str,
    limits: Limits,
    transport: Transport,
    context: RequestContext,
    work: Callable[[], Awaitable[T]],
) -> T:
    """Do a call's work. Whatever goes wrong comes out as a ProblemError or a DisconnectedError."""
    started, code = perf_counter(), "hung_up"
    try:
        limits.calls.spend(context.client)
        result = await work()
        code = "ok"
        return result
    except DisconnectedError:
        raise
    except Exception as error:
        problem = as_problem(error, context.request_id)
        code = problem.code
        raise problem from None
    finally:
        _record(operation, transport, context, code, perf_counter() - started)


def reject(
    problem: ProblemError, limits: Limits, transport: Transport, context: RequestContext
) -> ProblemError:
    """Account for a call that reaches no operation, and give what to tell its caller."""
    try:
        limits.calls.spend(context.client)
    except ProblemError as refusal:
        problem = refusal
    _record(_NO_OPERATION, transport, context, problem.code, 0)
    return problem


def _record(
    operation: str, transport: Transport, context: RequestContext, code: str, seconds: float
) -> None:
    _calls(operation, transport, code).inc()
    if code == "ok":  # refusals are instant, and would flatter an overloaded server
        _call_seconds(operation).observe(seconds)
    fields = {
        "request_id": context.request_id,
        "client": context.client,
        "transport": transport,
        "operation": operation,
        "code": code,
        "ms": round(seconds * 1000, 2),
    }
    logger.info("call", extra={"fields": fields})

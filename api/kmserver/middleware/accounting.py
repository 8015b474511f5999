"""Counts each call against its client's limit, and enters it in the metrics and the log.

Only names of our own are entered. A path or a field could hold a secret.
"""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import cache
from time import perf_counter
from typing import TypeVar

from kmserver.middleware.limits import Limits
from kmserver.operations.caller import Caller, DisconnectedError, Origin
from kmserver.problems import ProblemError, as_problem
from kmserver.telemetry import metrics
from kmserver.telemetry.logs import LOG

T = TypeVar("T")

_NO_OPERATION = "none"

_calls = cache(metrics.CALLS.labels)
_call_seconds = cache(metrics.CALL_SECONDS.labels)


async def account(operation: str, caller: Caller, work: Callable[[], Awaitable[T]]) -> T:
    """Do a call's work. Whatever goes wrong comes out as a ProblemError or a DisconnectedError."""
    started, code = perf_counter(), "hung_up"
    try:
        caller.services.limits.calls.spend(caller.origin.client)
        result = await work()
        code = "ok"
        return result
    except DisconnectedError:
        raise
    except ProblemError as refusal:
        code = refusal.code
        raise
    except Exception as error:
        problem = as_problem(error, caller.origin.request_id)
        code = problem.code
        raise problem from None
    finally:
        _enter(operation, caller.transport, caller.origin, code, perf_counter() - started)


def reject(problem: ProblemError, limits: Limits, transport: str, origin: Origin) -> ProblemError:
    """Account for a call that reaches no operation, and give what to tell its caller."""
    try:
        limits.calls.spend(origin.client)
    except ProblemError as refusal:
        problem = refusal
    _enter(_NO_OPERATION, transport, origin, problem.code, 0)
    return problem


def _enter(operation: str, transport: str, origin: Origin, code: str, seconds: float) -> None:
    _calls(operation, transport, code).inc()
    if code == "ok":  # refusals are instant, and would flatter an overloaded server
        _call_seconds(operation).observe(seconds)
    if LOG.shows_calls:
        event = {
            "time": datetime.now(UTC),
            "level": "info",
            "message": "call",
            "request_id": origin.request_id,
            "client": origin.client,
            "transport": transport,
            "operation": operation,
            "code": code,
            "ms": int(seconds * 1e5) / 100,
        }
        LOG.add(event)

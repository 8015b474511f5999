"""Counts each call against its client's limit, and enters it in the metrics and the log.

Only names of our own are entered. A path or a field could hold a secret.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import cache
from time import perf_counter
from typing import TypeVar

from kmserver import metrics
from kmserver.logs import LOG
from kmserver.operations.caller import Caller, HungUpError, Origin
from kmserver.problems import ProblemError, as_problem

T = TypeVar("T")

NO_OPERATION = "none"

_calls = cache(metrics.CALLS.labels)
_call_seconds = cache(metrics.CALL_SECONDS.labels)
_refusing = asyncio.Semaphore(4)


async def account(operation: str, caller: Caller, work: Callable[[], Awaitable[T]]) -> T:
    """Do a call's work. Whatever goes wrong comes out as a ProblemError or a HungUpError."""
    started, code = perf_counter(), "hung_up"
    try:
        caller.services.limits.calls.spend(caller.origin.client)
        result = await work()
        code = "ok"
        return result
    except HungUpError:
        raise
    except ProblemError as refusal:
        code = refusal.code
        if refusal.retry_after:
            refusal.__traceback__ = None  # it holds a whole game
            await _take_turn_to_refuse()
        raise
    except Exception as error:
        problem = as_problem(error, caller.origin.request_id)
        code = problem.code
        raise problem from None
    finally:
        enter(operation, caller.transport, caller.origin, code, perf_counter() - started)


async def _take_turn_to_refuse() -> None:
    """Callers who are refused often ask again at once. Answering only a few of them in each turn
    of the event loop keeps its turns short, and with them every call that needs several.
    """
    async with _refusing:
        await asyncio.sleep(0)


def enter(operation: str, transport: str, origin: Origin, code: str, seconds: float = 0) -> None:
    _calls(operation, transport, code).inc()
    if code == "ok":  # refusals are instant, and would flatter an overloaded server
        _call_seconds(operation).observe(seconds)
    if LOG.shows_calls:
        LOG.add(
            "info",
            "call",
            request_id=origin.request_id,
            client=origin.client,
            transport=transport,
            operation=operation,
            code=code,
            ms=round(seconds * 1000, 2),
        )

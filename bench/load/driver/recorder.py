"""Sends each call, and the event-loop lag, from the process that runs users to the driver.

Workers load it as a second locustfile. Locust's own reports are totals that come every 3 s, which
is too coarse to tell the stages and their warm-ups apart.
"""

import time
from typing import Any

import gevent
import locust
import msgspec
from locust.env import Environment
from locust.runners import MasterRunner, Runner

from bench.load.analysis.events import Call, Event, Lag
from bench.load.outcomes import Kind, Outcome, describe

MESSAGE = "events"

_FLUSH_SECONDS = 0.05
_hooks: Any = locust.events  # they have no annotations
_pending: list[Event] = []


def _record_call(**call: Any) -> None:
    error = call["exception"] and describe(call["exception"])
    kind, outcome = call["context"]["kind"], Outcome(call["request_type"])
    _pending.append(Call(time.time(), call["name"], kind, outcome, call["response_time"], error))


def _record_crash(exception: Exception, **_: object) -> None:
    error = describe(exception)
    _pending.append(Call(time.time(), "scenario", Kind.QUICK, Outcome.FAILED, None, error))


def _keep_flushing(runner: Runner) -> None:
    while True:
        due = time.monotonic() + _FLUSH_SECONDS
        time.sleep(_FLUSH_SECONDS)
        lag = Lag(time.time(), max(0, time.monotonic() - due) * 1000)
        batch = msgspec.msgpack.encode([*_pending, lag])
        _pending.clear()
        runner.send_message(MESSAGE, batch)


def _start(environment: Environment, **_: object) -> None:
    if not isinstance(environment.runner, MasterRunner):
        gevent.spawn(_keep_flushing, environment.runner)


_hooks.request.add_listener(_record_call)
_hooks.user_error.add_listener(_record_crash)
_hooks.init.add_listener(_start)

"""A second locustfile: steps through the stages, and writes each call to the driver's journal."""

import time
from argparse import ArgumentParser
from pathlib import Path
from threading import Thread
from typing import Any

import locust
import msgspec
from locust.env import Environment
from locust.runners import MasterRunner, Runner, WorkerRunner

from bench.load.calls import Kind, Outcome, describe
from bench.load.driver.journal import Call, Entry, Lag, Start

_LAG_PROBE_SECONDS = 0.05
_events: Any = locust.events  # its hooks have no annotations


class _Journal:
    """Each entry is one appended write, so that several processes can share the file."""

    def __init__(self, path: str) -> None:
        self._file = Path(path).open("ab", buffering=0)  # noqa: SIM115

    def write(self, entry: Entry) -> None:
        self._file.write(msgspec.json.encode(entry) + b"\n")

    def note_call(self, **call: Any) -> None:
        error = call["exception"] and describe(call["exception"])
        kind, outcome = call["context"]["kind"], Outcome(call["request_type"])
        self.write(Call(time.time(), call["name"], kind, outcome, call["response_time"], error))

    def note_crash(self, exception: Exception, **_: object) -> None:
        error = describe(exception)
        self.write(Call(time.time(), "scenario", Kind.QUICK, Outcome.FAILED, None, error))

    def note_lag(self) -> None:
        while True:
            due = time.monotonic() + _LAG_PROBE_SECONDS
            time.sleep(_LAG_PROBE_SECONDS)
            self.write(Lag(time.time(), max(0, time.monotonic() - due) * 1000))


def _step(runner: Runner, options: Any, journal: _Journal) -> None:
    """Locust's own shapes change only on whole seconds, and drift."""
    started = time.time()
    journal.write(Start(started))
    for index, users in enumerate(options.stages[1:], 1):
        time.sleep(max(0, started + index * options.stage_seconds - time.time()))
        runner.start(users, spawn_rate=max(options.stages))


def _add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--journal")
    parser.add_argument("--stages", type=int, nargs="+")
    parser.add_argument("--stage-seconds", type=float)


def _prepare(environment: Environment, **_: object) -> None:
    runner, options = environment.runner, environment.parsed_options
    assert options
    journal = _Journal(options.journal)
    if not isinstance(runner, WorkerRunner):
        stepper = Thread(target=_step, args=[runner, options, journal], daemon=True)
        _events.test_start.add_listener(lambda **_: stepper.start())
    if not isinstance(runner, MasterRunner):
        _events.request.add_listener(journal.note_call)
        _events.user_error.add_listener(journal.note_crash)
        Thread(target=journal.note_lag, daemon=True).start()


_events.init_command_line_parser.add_listener(_add_options)
_events.init.add_listener(_prepare)

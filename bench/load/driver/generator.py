"""The load generator: Locust as a library, alone or as the master of worker processes."""

import contextlib
import logging
import os
import signal
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import gevent
import locust
import msgspec
from locust.env import Environment

from bench.load import locustfile
from bench.load.analysis.events import Event
from bench.load.analysis.results import Stage
from bench.load.driver import recorder
from bench.load.driver.target import CannotRunError
from bench.load.plan import ROOT, SCENARIOS, Plan
from kmserver.network.sockets import raise_file_limit
from tools.processes import HOST, free_port, wait_until

_WORKER_FILES = "bench/load/locustfile.py,bench/load/driver/recorder.py"
_START_SECONDS = 60
_LOG_LINES_SHOWN = 10


class Generator(contextlib.ExitStack):
    def __init__(self, plan: Plan, url: str, folder: Path) -> None:
        super().__init__()
        self._plan = plan
        self._log = folder / "locust.log"
        self._events: list[Event] = []
        self._ready_nodes: set[str] = set()
        self._workers: subprocess.Popen[bytes] | None = None
        self._environment: Any = Environment(
            user_classes=[getattr(locustfile, name) for name in _scenarios(plan)],
            host=url,
            events=locust.events,
            # A master passes these on to its workers.
            parsed_options=Namespace(**plan.traffic, headless=False, enable_rebalancing=False),
        )

    def start(self, stages: Iterable[Stage]) -> float:
        """Schedule the stages, and return the Unix time at which the first begins."""
        runner = self._create_runner()
        runner.register_message(recorder.MESSAGE, self._receive)
        self._environment.events.init.fire(environment=self._environment, runner=runner)
        with contextlib.suppress(TimeoutError):
            wait_until(lambda: self._is_ready or self.has_ended, "Locust", _START_SECONDS)
        if not self._is_ready:
            raise CannotRunError(f"Locust did not start:\n{self.log_tail}")
        spawn_rate = max(self._plan.stages)  # all at once
        # Timers, since a LoadTestShape is asked only once a second, and drifts.
        for stage in stages:
            timer = gevent.spawn_later(stage.start, runner.start, stage.users, spawn_rate)
            self.callback(timer.kill)
        return time.time()

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    @property
    def has_ended(self) -> bool:
        return self._workers is not None and self._workers.poll() is not None

    @property
    def log_tail(self) -> str:
        return "\n".join(self._log.read_text(errors="replace").splitlines()[-_LOG_LINES_SHOWN:])

    @property
    def _is_ready(self) -> bool:
        return len(self._ready_nodes) == self._plan.processes

    def _receive(self, msg: Any, **_: object) -> None:
        self._ready_nodes.add(msg.node_id)
        self._events += msgspec.msgpack.decode(msg.data, type=list[Event])

    def _create_runner(self) -> Any:
        logging.basicConfig(filename=self._log)
        raise_file_limit()
        if self._plan.processes == 1:
            runner = self._environment.create_local_runner()
        else:
            port = free_port()
            runner = self._environment.create_master_runner(HOST, port)
            self._workers = self.enter_context(_workers(self._plan.processes, port, self._log))
        self.callback(runner.quit)
        return runner


def _scenarios(plan: Plan) -> list[str]:
    return [name for name in SCENARIOS if name in (plan.scenarios or SCENARIOS)]


@contextlib.contextmanager
def _workers(count: int, port: int, log_file: Path) -> Iterator[subprocess.Popen[bytes]]:
    """If the driver is killed, they miss its heartbeat and quit after about a minute."""
    command = [sys.executable, "-m", "locust", "-f", _WORKER_FILES, "--worker"]
    command += [f"--processes={count}", f"--master-host={HOST}", f"--master-port={port}"]
    variables = {name: value for name, value in os.environ.items() if name[:7] != "LOCUST_"}
    with (
        log_file.open("a") as log,
        subprocess.Popen(
            command, cwd=ROOT, env=variables, stdout=log, stderr=log, start_new_session=True
        ) as workers,
    ):
        try:
            yield workers
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):  # they have ended
                os.killpg(workers.pid, signal.SIGKILL)

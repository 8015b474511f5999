"""Locust, as a subprocess whose journal is read while it runs."""

import contextlib
import math
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import msgspec

from bench.load.driver.journal import Entry
from bench.load.driver.options import ROOT, Plan
from tools.processes import HOST, free_port

_FILES = "bench/load/locustfile.py,bench/load/driver/stages.py"
_OVERTIME_SECONDS = 5  # after which Locust stops by itself, should the driver have been killed
_LOG_LINES_SHOWN = 10
_decoder = msgspec.json.Decoder(Entry)


class Generator:
    def __init__(self, plan: Plan, url: str, folder: Path) -> None:
        self._log, self._journal = folder / "locust.log", folder / "journal"
        self._read_bytes = 0
        self._journal.touch()
        options: dict[str, object] = {
            "locustfile": _FILES,
            "host": url,
            "users": plan.stages[0],
            "spawn-rate": plan.stages[0],
            "run-time": math.ceil(plan.seconds) + _OVERTIME_SECONDS,
            "journal": self._journal,
            "stage-seconds": plan.stage_seconds,
            "boards": plan.boards,
            "levels": plan.levels,
            "time-ms": plan.time_ms,
            "think-ms": plan.think_ms,
        }
        if plan.processes > 1:
            port = free_port()
            options |= {"processes": plan.processes, "master-bind-host": HOST, "master-host": HOST}
            options |= {"master-bind-port": port, "master-port": port}
        self._command = [sys.executable, "-m", "locust", *plan.scenarios]
        self._command += ["--headless", "--only-summary", "--stages", *map(str, plan.stages)]
        self._command += [f"--{name}={value}" for name, value in options.items()]

    def __enter__(self) -> Self:
        variables = {name: value for name, value in os.environ.items() if name[:7] != "LOCUST_"}
        with self._log.open("w") as log:
            self._child = subprocess.Popen(
                self._command,
                cwd=ROOT,
                env=variables,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,  # so that its workers can be ended with it
            )
        return self

    def __exit__(self, *exception: object) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):  # it has ended already
            os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()

    @property
    def has_ended(self) -> bool:
        return self._child.poll() is not None

    @property
    def last_words(self) -> str:
        return "\n".join(self._log.read_text(errors="replace").splitlines()[-_LOG_LINES_SHOWN:])

    def news(self) -> Iterator[Entry]:
        """The whole lines that have been written since the last call."""
        with self._journal.open("rb") as journal:
            journal.seek(self._read_bytes)
            for line in journal.readlines():
                if line.endswith(b"\n"):
                    self._read_bytes += len(line)
                    yield _decoder.decode(line)

"""Real server processes on loopback, for benchmarks and tests."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import psutil
import redis

HOST = "127.0.0.1"

_START_SECONDS = 60
_STOP_SECONDS = 20
_handed_out: set[int] = set()


def free_port() -> int:
    """A port below those that outgoing connections take, so that it stays free over a restart."""
    while True:
        port = 10_000 + int.from_bytes(os.urandom(2)) % 20_000
        with socket.socket() as probe:
            if port not in _handed_out and probe.connect_ex((HOST, port)):
                _handed_out.add(port)
                return port


def wait_until(condition: Callable[[], object], what: str, seconds: float = 20) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.02)


class Process:
    """A program that listens on `port`. It runs within a `with` block, and can be restarted."""

    def __init__(
        self, command: Sequence[str], port: int, folder: Path, environment: Mapping[str, str]
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.port = port
        self.folder = folder
        self._command = command
        self._environment = environment
        self.log_file = folder / f"{port}.log"  # not a pipe, which a busy server would fill

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.kill()

    @property
    def log(self) -> str:
        return self.log_file.read_text()

    @property
    def exit_status(self) -> int | None:
        """None while it runs."""
        return self._child.poll()

    @property
    def cpu_seconds(self) -> float:
        times = psutil.Process(self._child.pid).cpu_times()
        return times.user + times.system

    @property
    def memory_bytes(self) -> int:
        return psutil.Process(self._child.pid).memory_info().rss

    def start(self) -> None:
        with self.log_file.open("a") as log:
            self._child = subprocess.Popen(
                self._command, cwd=self.folder, env=self._environment, stdout=log, stderr=log
            )
        try:
            wait_until(self._is_ready, f"port {self.port}", _START_SECONDS)
        except BaseException:
            self.kill()
            raise

    def send_signal(self, number: signal.Signals) -> None:
        self._child.send_signal(number)

    def stop(self, seconds: float = _STOP_SECONDS) -> None:
        self._child.terminate()
        self._child.wait(seconds)

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()

    def _is_ready(self) -> bool:
        if self.exit_status is not None:
            raise RuntimeError(f"{self._command[0]} ended as it started:\n{self.log}")
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0


class Server(Process):
    """A kmserver. `settings` are passed as KM_ variables, and no others are.

    All its callers share one address, so the per-client limits are lifted unless a setting says so.
    """

    def __init__(self, folder: Path, command: Sequence[str] = (), **settings: object) -> None:
        port = free_port()
        inherited = {name: value for name, value in os.environ.items() if name[:3] != "KM_"}
        settings = {"data_dir": folder / "data", "port": port, "rate_limit": 0} | settings
        variables = {f"KM_{name.upper()}": str(value) for name, value in settings.items()}
        command = command or [sys.executable, "-m", "kmserver"]
        super().__init__(command, port, folder, inherited | variables)
        self.url = f"http://{HOST}:{port}"


class Redis(Process):
    """A redis-server that saves nothing, unless `options`, lines of its configuration, say so."""

    def __init__(self, folder: Path, *options: str, sentinel: bool = False) -> None:
        port = free_port()
        folder = folder / f"redis-{port}"
        command = ["redis-server", "redis.conf", *(["--sentinel"] if sentinel else [])]
        super().__init__(command, port, folder, os.environ)
        lines = [f"bind {HOST}", f"port {port}", *([] if sentinel else ['save ""']), *options]
        (folder / "redis.conf").write_text("\n".join(lines) + "\n")
        self.url = f"redis://{HOST}:{port}"

    def client(self, **options: Any) -> Any:
        return redis.Redis.from_url(self.url, **options)

    def ask(self, *command: object, **options: Any) -> Any:
        with self.client(**options) as client:
            return client.execute_command(*command)


DURABLE = ("appendonly yes", "appendfsync always")

"""Another program as a player: one that is spoken to in lines."""

import ctypes
import queue
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from kmcore.errors import quote
from kmcore.match.players import MatchError, Player

_QUIT_SECONDS = 2


class ProgramPlayer(Player):
    def __init__(self, command: Sequence[str]) -> None:
        super().__init__()
        self._name = quote(" ".join(command))
        try:
            # In its own session, so that Ctrl-C ends the match and not the program first.
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                errors="replace",
                bufsize=1,
                start_new_session=True,
            )
        except OSError as error:
            raise MatchError(f"can't run {self._name}: {error.strerror}") from None
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()
        self._cpu_clock = _cpu_clock_of(self._process.pid)

    def cpu_seconds(self) -> float:
        with suppress(OSError):  # it has ended, which the next exchange will report
            return time.clock_gettime(self._cpu_clock)
        return 0

    def close(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        try:
            self._process.wait(_QUIT_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _send(self, line: str) -> None:
        with suppress(BrokenPipeError):  # reading reports that it has ended
            print(line, file=self._process.stdin)

    def _read_until(self, word: str, seconds: float) -> list[str]:
        """The lines up to one that has `word`, which need not begin it."""
        lines: list[str] = []
        deadline = time.monotonic() + seconds
        while not (lines and word in lines[-1].split()):
            try:
                line = self._lines.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                line = None
            if time.monotonic() >= deadline:
                raise MatchError(f"{self._name} did not say {word} within {seconds:g} s")
            if line is None:
                raise MatchError(f"{self._name} ended without saying {word}")
            lines.append(line)
        return lines

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            for line in output:
                self._lines.put(line)
        self._lines.put(None)


def _cpu_clock_of(pid: int) -> int:
    """macOS has none for another process, so there the wall clock stands in."""
    clock = ctypes.c_int(time.CLOCK_MONOTONIC)
    if find := getattr(ctypes.CDLL(None), "clock_getcpuclockid", None):
        find(pid, ctypes.byref(clock))
    return clock.value

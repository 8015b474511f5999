"""Follows a run: reads the generator's journal, samples the server, and shows progress."""

import contextlib
import threading
import time
from collections.abc import Iterator

from bench.load.calls import RATE_LIMITED
from bench.load.driver import terminal
from bench.load.driver.generator import Generator
from bench.load.driver.journal import Call, Start
from bench.load.driver.results import Results, Sample
from bench.load.driver.saturation import has_gone_far_enough
from bench.load.driver.target import CannotRunError, Probe, Target

INTERRUPTED = "it was interrupted."

_START_SECONDS = 60
_LOOK_SECONDS = 0.2
_SAMPLE_SECONDS = (0.25, 5)  # the least and the most between two samples
_SAMPLES_WANTED = 120


def watch(generator: Generator, target: Target, results: Results) -> None:
    """Fill in `results` until the run is over, or must be cut short."""
    started = _await_start(generator)
    progress = terminal.Progress(results)
    reason = None
    with _sampling(target, results, started):
        try:
            second = 0.0
            while not reason and second < results.seconds:
                time.sleep(_LOOK_SECONDS)
                second = time.time() - started
                reason = _catch_up(generator, target, results, started)
                progress.show(second)
                if not reason and has_gone_far_enough(results, second):
                    results.cut(second)
        except KeyboardInterrupt:
            reason = INTERRUPTED
    if reason:
        results.cut(time.time() - started, reason)
    results.logged_faults = target.logged_faults()


def _await_start(generator: Generator) -> float:
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        has_ended = generator.has_ended
        for entry in generator.news():
            if isinstance(entry, Start):
                return entry.at
        if has_ended:
            break
        time.sleep(_LOOK_SECONDS)
    raise CannotRunError(f"Locust did not start:\n{generator.last_words}")


def _catch_up(generator: Generator, target: Target, results: Results, started: float) -> str | None:
    """Take in what is new. Returns the reason, if the run can't go on."""
    has_ended, reason = generator.has_ended, None  # asked first, so that its last calls are read
    for entry in generator.news():
        if not isinstance(entry, Start):
            results.add(entry, entry.at - started)
        if isinstance(entry, Call) and entry.error == RATE_LIMITED:
            reason = f"{RATE_LIMITED}."
    if target.local and target.local.exit_status is not None:
        return f"the server ended, with status {target.local.exit_status}."
    if has_ended and not reason and time.time() < started + results.seconds:
        return f"Locust ended.\n{generator.last_words}"
    return reason


@contextlib.contextmanager
def _sampling(target: Target, results: Results, started: float) -> Iterator[None]:
    """Each probe has a thread, since a server under load may be slow to give its metrics."""
    least, most = _SAMPLE_SECONDS
    pause = min(max(results.seconds / _SAMPLES_WANTED, least), most)
    over = threading.Event()

    def sample(probe: Probe, samples: list[Sample]) -> None:
        while not over.is_set():
            if usage := probe():
                megabytes = usage.memory_bytes / 1e6
                samples.append(Sample(time.time() - started, usage.cpu_seconds, megabytes))
            over.wait(pause)

    threads = [
        threading.Thread(target=sample, args=[probe, results.samples[name]], daemon=True)
        for name, probe in target.probes.items()
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        over.set()
        for thread in threads:
            thread.join()

"""Monitors a run: collects the generator's events, samples the server, and shows progress."""

import contextlib
import threading
import time
from collections.abc import Iterator

from bench.load.analysis.events import Call
from bench.load.analysis.results import Results, Sample
from bench.load.analysis.saturation import should_stop_early
from bench.load.driver.generator import Generator
from bench.load.driver.target import Probe, Target
from bench.load.outcomes import RATE_LIMITED
from bench.load.report import console

INTERRUPTED = "it was interrupted."

_POLL_SECONDS = 0.2
_SAMPLE_SECONDS = (0.25, 5)  # the least and the most between two samples
_SAMPLES_WANTED = 120


def monitor(generator: Generator, target: Target, results: Results) -> None:
    """Fill in `results` until the run is over, or is aborted."""
    started = generator.start(results.stages)
    progress = console.Progress(results)
    reason = None
    with _sampling(target, results, started):
        try:
            second = 0.0
            while not reason and second < results.seconds:
                second = time.time() - started
                time.sleep(_POLL_SECONDS)  # lets the events up to that second arrive
                reason = _collect(generator, target, results, started)
                progress.show(second)
                if not reason and should_stop_early(results, second):
                    results.end_early(second)
        except KeyboardInterrupt:
            reason = INTERRUPTED
    if reason:
        results.end_early(time.time() - started, reason)
    results.logged_tracebacks = target.logged_tracebacks()


def _collect(generator: Generator, target: Target, results: Results, started: float) -> str | None:
    """Add the new events to the results. Returns the reason, if the run must be aborted."""
    reason = None
    for event in generator.take_events():
        results.add(event, event.at - started)
        if isinstance(event, Call) and event.error == RATE_LIMITED:
            reason = f"{RATE_LIMITED}."
    if target.local and target.local.exit_status is not None:
        return f"the server ended, with status {target.local.exit_status}."
    if generator.has_ended and not reason:
        return f"Locust ended.\n{generator.log_tail}"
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

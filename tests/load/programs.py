"""Locust and the driver, as subprocesses."""

import os
import subprocess
import sys
from contextlib import contextmanager

from bench.load.plan import ROOT

LOCUST = [sys.executable, "-m", "locust", "-f", "bench/load/locustfile.py"]
DRIVER = [sys.executable, "-m", "bench.load"]
BRISK = ["--think-ms", "20", "--time-ms", "10"]
UNTIMED = ["--max-quick-ms", "60000", "--max-search-ms", "60000", "--max-shed", "100"]


@contextmanager
def started(*command, **variables):
    with subprocess.Popen(
        [str(word) for word in command],
        cwd=ROOT,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as program:
        try:
            yield program
        finally:
            program.terminate()


def finish(program):
    output = program.communicate(timeout=90)[0]
    assert "Traceback" not in output, output
    return program.returncode, output


def run(*command, **variables):
    """The exit status, and all that was printed."""
    with started(*command, **variables) as program:
        return finish(program)


def locust(url, *arguments):
    return run(*LOCUST, "--host", url, "--headless", "--only-summary", *BRISK, *arguments)

"""Builds the tablebase, runs another solver, and compares their CPU time, memory and files.

The baseline is a program that takes a folder, and as many threads as OMP_NUM_THREADS says.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

from kmcore.resources import usable_cores


def measure(name: str, command: list[str], folder: Path, threads: int) -> float:
    """Print what the command costs, and return its CPU seconds."""
    folder.mkdir(parents=True, exist_ok=True)
    # A thread that spins while it waits would count against the baseline.
    variables = os.environ | {"OMP_NUM_THREADS": str(threads), "OMP_WAIT_POLICY": "passive"}
    started = time.monotonic()
    with subprocess.Popen([*command, folder], env=variables, stdout=sys.stderr) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{name} failed")
    seconds = usage.ru_utime + usage.ru_stime
    print(
        f"{name}: {seconds:.0f} CPU-s, {usage.ru_stime:.0f} of them the system's; "
        f"{time.monotonic() - started:.0f} s on the clock; "
        f"{usage.ru_maxrss * 1024 / 1e9:.2f} GB of memory; "
        f"{sum(file.stat().st_size for file in folder.iterdir()) / 1e9:.2f} GB of files",
        flush=True,
    )
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the tablebase")
    parser.add_argument("baseline", help="the other solver")
    parser.add_argument("baseline_folder", type=Path)
    parser.add_argument("--threads", type=int, default=usable_cores())
    args = parser.parse_args()
    if any(args.folder.glob("*")):
        parser.error(f"{args.folder} is not empty, so the build would only be resumed")
    ours = [sys.executable, "-m", "kmcore.morris.tablebase", f"--threads={args.threads}"]
    our_seconds = measure("kmcore", ours, args.folder, args.threads)
    their_seconds = measure("the baseline", [args.baseline], args.baseline_folder, args.threads)
    print(f"CPU time: {our_seconds / their_seconds:.2f} of the baseline's")


if __name__ == "__main__":
    main()

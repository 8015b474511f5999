"""Speaks UCI on the standard input and output. Type uci to see its options, and quit to leave."""

import argparse
import os
import sys
from contextlib import suppress

from kmcore.uci.engine import Engine


def main() -> None:
    argparse.ArgumentParser(prog="kmengine", description=__doc__).parse_args()
    lines = (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
    with suppress(KeyboardInterrupt, BrokenPipeError):
        Engine(_write).serve(lines)


def _write(line: str) -> None:
    """Unbuffered, so that nothing is left to flush if the reader has gone."""
    content = f"{line}\n".encode("ascii", "backslashreplace")
    while content:
        content = content[os.write(sys.stdout.fileno(), content) :]

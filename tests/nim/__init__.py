"""A third game, which only the tests register."""

import sys
from pathlib import Path

from tools.processes import Server


def nim_server(folder):
    """A server process that has Nim too."""
    return Server(folder, [sys.executable, str(Path(__file__).with_name("serve.py"))])

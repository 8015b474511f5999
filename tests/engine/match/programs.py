"""Small UCI programs, and our installed commands."""

import subprocess
import sys
from pathlib import Path

KMENGINE, KMMATCH = (Path(sys.executable).with_name(name) for name in ("kmengine", "kmmatch"))

_ENGINE = """#!{python}
import sys, time, kmcore
with open(sys.argv[0] + ".log", "w", buffering=1) as log:
    for line in sys.stdin:
        log.write(line)
        command, *words = line.split()
        if command == "uci":
            for name in {options}:
                print("option name", name, "type string")
            print("uciok", flush=True)
        elif command == "isready":
            print("readyok", flush=True)
        elif command == "position":
            game = kmcore.Morris("classic")
            game.play(words[2:])
        elif command == "go":
            print({answer}, flush=True)
"""


def fake_engine(folder, answer, options=()):
    """`answer` is the arguments with which it prints its reply to `go`. It logs what it is told."""
    path = folder / "engine"
    path.write_text(_ENGINE.format(python=sys.executable, answer=answer, options=list(options)))
    path.chmod(0o755)
    return path


def kmmatch(folder, *words):
    command = [KMMATCH, *map(str, words)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=100)

"""The real km, run as a script or a person would run it."""

import fcntl
import json
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
from rich.text import Text

from tools.processes import wait_until

KM = Path(sys.executable).with_name("km")
SECONDS = 30
SMALL = ("--rows", "2", "--cols", "2")


class User(ExitStack):
    """Someone with a home of their own. Whatever they start ends with the `with` block."""

    def __init__(self, folder, url):
        super().__init__()
        folder.mkdir()
        self.folder = folder
        self.home = folder / "home"
        self.environment = {"KM_HOME": str(self.home), "KM_SERVER": url, "TERM": "xterm-256color"}
        self.environment |= {"LANG": "C.UTF-8", "HOME": str(folder)}

    def run(self, *words, typed="", **variables):
        ended = subprocess.run(
            [KM, *words],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            cwd=self.folder,
            env=self.environment | variables,
            timeout=SECONDS,
        )
        assert "Traceback" not in ended.stderr
        return ended

    def events(self, *words, typed=""):
        ended = self.run(*words, "--json", typed=typed)
        assert (ended.returncode, ended.stderr) == (0, "")
        return [json.loads(line) for line in ended.stdout.splitlines()]

    def script(self, *words):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        child = self._start([*words, "--json"], {}, **pipes)
        return Running(child, child.stdout.fileno(), child.stdin.fileno())

    def terminal(self, *words, size=(100, 40), **variables):
        ours, theirs = pty.openpty()
        self.callback(os.close, ours)
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        child = self._start(words, variables, stdin=theirs, stdout=theirs, stderr=theirs)
        os.close(theirs)
        return Running(child, ours, ours)

    def prompt(self, *words, **options):
        """A terminal without styles, in which text can be awaited just as it reads."""
        return self.terminal(*words, NO_COLOR="1", **options)

    def _start(self, words, variables, **streams):
        environment = self.environment | variables
        child = subprocess.Popen([KM, *words], cwd=self.folder, env=environment, **streams)
        self.enter_context(child)
        self.callback(child.kill)
        return child


class Running:
    def __init__(self, child, output, input):
        self.child = child
        self._output = output
        self._input = input
        self._unread = b""

    def press(self, keys):
        os.write(self._input, keys.encode())

    def type(self, *lines):
        self.press("".join(f"{line}\n" for line in lines))

    def until(self, text):
        """The output up to the end of `text`, with its escape codes."""
        deadline = time.monotonic() + SECONDS
        while text.encode() not in self._unread:
            ready = select.select([self._output], [], [], max(0, deadline - time.monotonic()))[0]
            more = ready and os.read(self._output, 1 << 16)
            assert more, f"no {text!r} in {self._unread.decode()}"
            self._unread += more
        before, found, self._unread = self._unread.partition(text.encode())
        return (before + found).decode()

    def ask(self, line, end="> "):
        """Type a line, and read on to `end`. Online, news can redraw the prompt at any time."""
        self.type(line)
        return plain(self.until(end))

    def next(self, *kinds, **fields):
        """The next JSON object that is of one of these types and has these fields."""
        while True:
            event = json.loads(self.until("\n"))
            if event["type"] in kinds and fields.items() <= event.items():
                return event
            assert event["type"] != "error", event

    def interrupt(self):
        """At a prompt. Python misses a signal that comes just before it blocks in a read."""
        process = psutil.Process(self.child.pid)
        wait_until(lambda: process.status() == psutil.STATUS_SLEEPING, "the read", SECONDS)
        self.child.send_signal(signal.SIGINT)

    def end(self):
        if self.child.stdin:
            self.child.stdin.close()
        return self.child.wait(SECONDS)


def plain(output):
    return Text.from_ansi(output.replace("\r\n", "\n")).plain


def the_line(ended, code):
    """The one line of a run that has failed."""
    assert ended.returncode == code, ended.stderr
    [line] = ended.stderr.splitlines()
    return line

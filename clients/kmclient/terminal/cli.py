"""The entry point: every failure becomes one line and an exit code."""

import os
import sys
from argparse import Namespace

from kmclient import Client, ClientError, Link
from kmclient.client import DEFAULT_URL, Budget
from kmclient.terminal.arguments import parse
from kmclient.terminal.commands import COMMANDS
from kmclient.terminal.errors import Exit, KmError, to_km_error, usage_error
from kmclient.terminal.presenter import Presenter
from kmclient.terminal.screen import Screen

_RETRY_SECONDS = 2  # someone is waiting to hear that the server is down


def main() -> int:
    try:
        return _run(sys.argv[1:])
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more on the way out, which must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Exit.BROKEN_PIPE


def _run(words: list[str]) -> Exit:
    screen = Screen(as_json="--json" in words)
    try:
        arguments = parse(words or ["--help"])
        budget = Budget(time_ms=arguments.time_ms, nodes=arguments.nodes, seed=arguments.seed)
        with _connect(arguments) as client:
            return COMMANDS[arguments.command](Presenter(client, screen, budget), arguments)
    except (KmError, ClientError) as error:
        failure = to_km_error(error)
        screen.report_error(failure)
        return failure.exit


def _connect(arguments: Namespace) -> Client:
    try:
        url = os.environ.get("KM_SERVER") or DEFAULT_URL
        if arguments.link is not None:
            arguments.link = Link.parse(arguments.link)
            url = arguments.link.server
        return Client(arguments.server or url, retry_seconds=_RETRY_SECONDS)
    except (ValueError, ImportError) as error:  # the second: a SOCKS proxy that httpx lacks
        raise usage_error(error) from None

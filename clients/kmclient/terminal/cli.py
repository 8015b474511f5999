"""The entry point: every failure becomes one line and an exit code."""

import os
import sys
from argparse import Namespace

from kmclient import Client, ClientError, Link
from kmclient.client import DEFAULT_URL
from kmclient.links import check_server
from kmclient.operations import Budget
from kmclient.terminal.arguments import parse
from kmclient.terminal.commands import COMMANDS
from kmclient.terminal.errors import Exit, KmError, to_km_error, usage_error
from kmclient.terminal.presenter import RETRY_SECONDS, Presenter
from kmclient.terminal.screen import Screen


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
        url = check_server(arguments.server or url)
        return Client(url, api_key=_api_key_for(url, arguments), retry_seconds=RETRY_SECONDS)
    except (ValueError, ImportError) as error:  # the second: a SOCKS proxy that httpx lacks
        raise usage_error(error) from None


def _api_key_for(url: str, arguments: Namespace) -> str | None:
    """The key, if it was given for this server. Anyone can write a link, so a link has no say.

    The flag is for `--server`, and the variable for KM_SERVER. Either stands in for the other.
    """
    by_flag, by_variable = arguments.server, os.environ.get("KM_SERVER")
    if arguments.api_key is None:
        key, server = os.environ.get("KM_API_KEY"), by_variable or by_flag
    else:
        key, server = arguments.api_key, by_flag or by_variable
    try:
        return key if check_server(server or DEFAULT_URL) == url else None
    except ValueError:  # a malformed KM_SERVER that is not in use
        return None

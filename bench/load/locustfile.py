"""From the repository's root: locust -f bench/load/locustfile.py --host URL [UserClass ...]

With no class named, all five run as a mix. docs/load-testing.md has the rest.
"""

import gc
import logging
import time
from threading import Thread
from typing import Any

import locust
from locust.argument_parser import LocustArgumentParser
from locust.env import Environment
from locust.runners import MasterRunner, WorkerRunner

from bench.load.outcomes import RATE_LIMITED
from bench.load.scenarios.ai import AiHints, AiMoves
from bench.load.scenarios.matches import MatchedGames
from bench.load.scenarios.options import OPTIONS
from bench.load.scenarios.positions import BOARDS, positions
from bench.load.scenarios.rooms import ComputerRooms, TwoPlayerRooms

__all__ = ["AiHints", "AiMoves", "ComputerRooms", "MatchedGames", "TwoPlayerRooms"]


def _add_options(parser: LocustArgumentParser) -> None:
    for flag, settings in OPTIONS.items():
        parser.add_argument(flag, **settings, include_in_web_ui=flag != "--api-key")


def _prepare(environment: Environment, **_: object) -> None:
    """Generate the positions before the test starts, and exempt them from garbage collection."""
    if not isinstance(environment.runner, MasterRunner):
        for board in BOARDS:
            positions(board)
        gc.freeze()
    time.sleep(0.001)  # lets gevent's clock catch up, or --run-time would include the start-up


def _stop_when_rate_limited(environment: Environment, **_: object) -> None:
    """A run that meets the per-client limits would measure only those."""
    runner, options = environment.runner, environment.parsed_options
    if runner is None or options is None or isinstance(runner, WorkerRunner):
        return
    stopping: Thread | None = None

    def stop(**_: object) -> None:
        nonlocal stopping
        if not (stopping and stopping.is_alive()):
            logging.error(RATE_LIMITED)
            environment.process_exit_code = 1
            stopping = Thread(target=runner.quit if options.headless else runner.stop, daemon=True)
            stopping.start()

    runner.register_message("rate_limited", stop)


def _fail_without_answers(environment: Environment, **_: object) -> None:
    """Locust would pass a run in which every call was shed, or none was made."""
    total, options = environment.stats.total, environment.parsed_options
    sets_exit_code = (
        options and options.headless and not isinstance(environment.runner, WorkerRunner)
    )
    if sets_exit_code and total.num_requests == total.num_none_requests:
        logging.error("no call was answered")
        environment.process_exit_code = environment.process_exit_code or 1


_events: Any = locust.events  # its hooks have no annotations
_events.init_command_line_parser.add_listener(_add_options)
_events.init.add_listener(_prepare)
_events.init.add_listener(_stop_when_rate_limited)
_events.quitting.add_listener(_fail_without_answers)

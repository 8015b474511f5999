"""What all simulated users share: think time, retries, and reporting each call to Locust."""

import time
from collections.abc import Callable
from random import Random

from locust import User
from locust.env import Environment
from locust.exception import RescheduleTaskImmediately, StopTest

from bench.load.client.http import HttpClient, Json, server_url
from bench.load.outcomes import FailedError, Kind, Outcome, RateLimitedError, ShedError, describe
from bench.load.scenarios.options import split

_TIMEOUT_MARGIN_SECONDS = 10  # beyond a search's budget, until a call has timed out
_BACKOFF_SECONDS = 1


class BaseUser(User):
    abstract = True

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        assert environment.parsed_options
        self.options = environment.parsed_options
        try:
            self.url = server_url(self.host or "")
        except ValueError as error:
            environment.process_exit_code = 2
            raise StopTest(f"--host: {error}") from None
        self.random = Random()
        timeout = self.options.time_ms / 1000 + _TIMEOUT_MARGIN_SECONDS
        self.client = HttpClient(self.url, timeout, self.options.api_key)

    def on_start(self) -> None:
        """Jitter, so that users who start together don't call together."""
        time.sleep(self.random.uniform(0, self.options.think_ms / 1000))

    def on_stop(self) -> None:
        self.client.close()

    def wait_time(self) -> float:
        """The think time. Locust waits it out after each task, and in `wait`."""
        return self.random.uniform(0.5, 1.5) * float(self.options.think_ms) / 1000

    def pick(self, choices: str) -> str:
        return self.random.choice(split(choices))

    def call(self, name: str, kind: Kind | None, ask: Callable[[], Json]) -> Json:
        """Retry while the call is shed. A failure ends the task, and the user begins another.

        With no kind it is a wait for another user, which is counted only if it goes wrong.
        """
        while True:
            started = time.perf_counter()
            try:
                answer = ask()
            except ShedError as shed:
                self._record(name, kind or Kind.QUICK, Outcome.SHED)
                time.sleep(shed.retry_seconds * self.random.uniform(1, 1.5))
            except Exception as error:  # an answer of the wrong shape may raise anything
                failure = FailedError(describe(error))
                self._record(name, kind or Kind.QUICK, Outcome.FAILED, error=failure)
                if isinstance(error, RateLimitedError):
                    self.environment.runner.send_message("rate_limited")
                time.sleep(_BACKOFF_SECONDS)
                raise RescheduleTaskImmediately from None
            else:
                outcome = Outcome.DEGRADED if answer.get("degraded") else Outcome.OK
                if kind:
                    self._record(name, kind, outcome, ms=(time.perf_counter() - started) * 1000)
                return answer

    def _record(
        self,
        name: str,
        kind: Kind,
        outcome: Outcome,
        ms: float | None = None,
        error: FailedError | None = None,
    ) -> None:
        """Locust gives each type its own rows, and leaves a time of None out of its percentiles."""
        self.environment.events.request.fire(
            request_type=outcome.value,
            name=name,
            response_time=ms,
            response_length=0,
            exception=error,
            context={"kind": kind},
        )

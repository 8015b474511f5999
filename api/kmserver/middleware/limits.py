"""What one client may ask of this process."""

import contextlib
import ipaddress
import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from time import monotonic

from kmserver.problems import ProblemError

CALLS_A_SECOND = 100
ROOMS_A_MINUTE = 60
SEARCHES_AT_ONCE = 4  # and as many for the computer in the client's rooms
STREAMS_AT_ONCE = 100  # and as many WebSockets

_SUBSCRIBER_BITS = 64  # whoever has one IPv6 address can have all of its /64
_FEWEST_TO_SWEEP = 1024


@lru_cache(maxsize=4096)
def client_at(address: str) -> str:
    """The name under which the calls from an address are counted."""
    try:
        ip = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(ip, ipaddress.IPv4Address):
        return str(ip)
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), _SUBSCRIBER_BITS), strict=False))


class RateLimit:
    """Allows each client `count` at once, and then as many every `seconds`. 0 allows any."""

    def __init__(self, count: float, seconds: float, what: str) -> None:
        self._interval = seconds / count if count else 0
        self._burst = max(0, seconds - self._interval)
        self._refusal = f"each client may make {count:g} {what}"
        self._paid_at: dict[str, float] = {}  # when each client's allowance is whole again
        self._sweep_at = _FEWEST_TO_SWEEP

    def spend(self, client: str) -> None:
        if not self._interval:
            return
        now = monotonic()
        paid_at = max(now, self._paid_at.get(client, now))
        if (wait := paid_at - now - self._burst) > self._interval / 1000:  # past rounding errors
            raise ProblemError("rate_limited", self._refusal, retry_after=math.ceil(wait))
        self._paid_at[client] = paid_at + self._interval
        if len(self._paid_at) >= self._sweep_at:
            self._paid_at = {each: at for each, at in self._paid_at.items() if at > now}
            self._sweep_at = max(_FEWEST_TO_SWEEP, 2 * len(self._paid_at))


class ConcurrencyLimit:
    """Allows each client to hold `count` at once. 0 allows any."""

    def __init__(self, count: float, what: str) -> None:
        self._count = max(1, round(count)) if count else math.inf
        self._refusal = f"each client may have {self._count} {what}"
        self._held: Counter[str] = Counter()

    @contextlib.contextmanager
    def acquire(self, client: str) -> Iterator[None]:
        if self._held[client] >= self._count:
            raise ProblemError("rate_limited", self._refusal)
        self._held[client] += 1
        try:
            yield
        finally:
            self._held[client] -= 1
            if not self._held[client]:
                del self._held[client]


class Limits:
    def __init__(self, multiplier: float) -> None:
        self.calls = RateLimit(multiplier * CALLS_A_SECOND, 1, "calls a second")
        self.rooms = RateLimit(multiplier * ROOMS_A_MINUTE, 60, "rooms a minute")
        self.searches = ConcurrencyLimit(multiplier * SEARCHES_AT_ONCE, "searches at once")
        self.replies = ConcurrencyLimit(
            multiplier * SEARCHES_AT_ONCE, "replies searched for at once"
        )
        self.streams = ConcurrencyLimit(multiplier * STREAMS_AT_ONCE, "streams and long polls open")
        self.websockets = ConcurrencyLimit(multiplier * STREAMS_AT_ONCE, "WebSockets open")

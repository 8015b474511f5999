"""The lobby's index, as every store offers it: a sorted set of texts, each with an expiry."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Claim(NamedTuple):
    """A request for the first entry that begins with `prefix`."""

    ticket: str  # the name under which the outcome is kept, for retries
    ticket_ms: int
    record: str  # the call's idempotency record, kept with the outcome
    prefix: str
    rejected: str = ""  # an earlier outcome that proved stale, and is to be replaced
    offer: Sequence[str] = ()  # entries to add if there is none to take; the last has the prefix
    offer_expires_at: int = 0


class Ticket(NamedTuple):
    record: str
    entry: str


class LobbyIndex(Protocol):
    async def update(self, add: Sequence[str], remove: Sequence[str], expires_at: int) -> None: ...

    async def read(self, prefix: str, after: str, count: int) -> list[str]:
        """The first entries with the prefix that sort after `after` and have not expired."""

    async def claim(self, claim: Claim) -> Ticket | None:
        """As one step: give the kept outcome, or else take an entry out, or else add the offer.

        None means that there was neither an entry nor an offer.
        """

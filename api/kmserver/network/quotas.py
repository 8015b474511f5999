"""How many connections each client has, and how many bytes they hold in this process."""

import logging
from dataclasses import dataclass, field
from typing import Generic, Literal, Protocol, TypeVar, get_args

from kmserver.middleware.clients import Client
from kmserver.problems import ProblemError
from kmserver.telemetry import metrics

logger = logging.getLogger("kmserver")

CONNECTIONS_A_CLIENT = 400
BYTES_A_CLIENT = 8 << 20
BYTES_IN_ALL = 64 << 20

CutReason = Literal["connections", "bytes", "memory", "fragments", "timeout", "shutdown"]

# Made now, since Prometheus sees no rise in a series that begins at 1.
_CUTS = {reason: metrics.CONNECTIONS_CUT.labels(reason) for reason in get_args(CutReason)}


class Cuttable(Protocol):
    def cut(self, reason: CutReason, problem: ProblemError | None = None) -> None:
        """Close at once. Before returning, hold no bytes, and `leave` if idle."""


Member = TypeVar("Member", bound=Cuttable)


@dataclass
class _Usage(Generic[Member]):
    held: dict[Member, int] = field(default_factory=dict)  # the bytes of each connection
    idle: dict[Member, None] = field(default_factory=dict)  # an ordered set, the oldest first
    bytes: int = 0


class Quotas(Generic[Member]):
    """Whoever is over a quota loses a connection: not whoever happens to come next."""

    def __init__(self) -> None:
        self._usage: dict[Client, _Usage[Member]] = {}
        self._bytes = 0

    @property
    def members(self) -> list[Member]:
        return [member for usage in self._usage.values() for member in usage.held]

    def make_room(self, client: Client) -> None:
        """Cut the client's longest idle connection if it has its fill. With none idle, refuse."""
        usage, most = self._usage.get(client), client.allowance(CONNECTIONS_A_CLIENT)
        if usage and len(usage.held) >= most:
            problem = ProblemError("rate_limited", f"each client may have {most:g} connections")
            if not usage.idle:
                raise problem
            next(iter(usage.idle)).cut("connections", problem)

    def join(self, member: Member, client: Client) -> None:
        usage = self._usage.get(client) or self._usage.setdefault(client, _Usage())
        usage.held[member] = 0

    def leave(self, member: Member, client: Client) -> None:
        usage = self._usage[client]
        held = usage.held.pop(member)
        usage.idle.pop(member, None)
        usage.bytes -= held
        self._bytes -= held
        if not usage.held:
            del self._usage[client]

    def set_idle(self, member: Member, client: Client, *, is_idle: bool) -> None:
        idle = self._usage[client].idle
        idle.pop(member, None)
        if is_idle:
            idle[member] = None

    def set_held(self, member: Member, client: Client, held: int) -> None:
        usage = self._usage[client]
        growth, usage.held[member] = held - usage.held[member], held
        usage.bytes += growth
        self._bytes += growth
        if growth <= 0:
            return
        if usage.bytes > (most := client.allowance(BYTES_A_CLIENT)):
            detail = f"each client may have {most / 2**20:g} MiB of unfinished messages"
            member.cut("bytes", ProblemError("rate_limited", detail))
        while self._bytes > BYTES_IN_ALL:
            largest = max(self._usage.values(), key=lambda each: each.bytes).held
            problem = ProblemError("overloaded", "this server holds too many unfinished messages")
            max(reversed(largest), key=largest.__getitem__).cut("memory", problem)


def report_cut(client: Client, reason: CutReason, count: int = 1) -> None:
    _CUTS[reason].inc(count)
    fields = {"client": client.name, "reason": reason, "count": count}
    logger.info("connection cut", extra={"fields": fields})

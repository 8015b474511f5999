"""What the load generator records. Each `at` is in Unix time."""

from msgspec import Struct

from bench.load.outcomes import Kind, Outcome


class Call(Struct, array_like=True, tag=True):
    at: float  # when it ended
    name: str
    kind: Kind
    outcome: Outcome
    ms: float | None  # only of answers: an instant refusal would flatter the percentiles
    error: str | None = None


class Lag(Struct, array_like=True, tag=True):
    """The generator's event-loop lag, which inflates its response times by about as much."""

    at: float
    ms: float


Event = Call | Lag

"""The lines that Locust writes for the driver. Each `at` is in Unix time."""

from msgspec import Struct

from bench.load.calls import Kind, Outcome


class Start(Struct, array_like=True, tag=True):
    """The first stage has begun."""

    at: float


class Call(Struct, array_like=True, tag=True):
    at: float  # when it ended
    name: str
    kind: Kind
    outcome: Outcome
    ms: float | None  # only of answers: an instant refusal would flatter the percentiles
    error: str | None = None


class Lag(Struct, array_like=True, tag=True):
    """How late the generator woke from a sleep. It times calls too long by about as much."""

    at: float
    ms: float


Entry = Start | Call | Lag

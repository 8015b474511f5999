"""How calls are classified: by outcome, and by the kind of latency to expect."""

from enum import StrEnum

RATE_LIMITED = (
    "429: the server's per-client limits are on, and a load test is one client. "
    "To lift them, use an API key of scale 0, or start the server with KM_RATE_LIMIT=0"
)

_MAX_ERROR_LENGTH = 200


class Outcome(StrEnum):
    OK = "ok"
    DEGRADED = "degraded"  # a good answer, from a search that load cut short
    SHED = "shed"  # load shedding: 503 `overloaded`, with Retry-After
    FAILED = "failed"


class Kind(StrEnum):
    """Calls whose times can be compared."""

    SEARCH = "search"  # hard moves and hints, which take their budget
    QUICK = "quick"
    REPLY = "reply"  # the wait for the computer's step in a room


class FailedError(Exception):
    """The call got no answer, or a wrong one."""


class RateLimitedError(FailedError):
    def __init__(self) -> None:
        super().__init__(RATE_LIMITED)


class ConflictError(FailedError):
    """A 409, which a user who has lost a race may expect."""

    def __init__(self, code: str) -> None:
        super().__init__(f"409 {code}")
        self.code = code


class ShedError(Exception):
    def __init__(self, retry_seconds: float) -> None:
        self.retry_seconds = retry_seconds


def error_for(status: int, problem: object, retry_after: object) -> Exception:
    """What an error response means. A 503 from a proxy, or for a lost store, is a failure."""
    code = problem.get("code") if isinstance(problem, dict) else None
    if status == 429:
        return RateLimitedError()
    if status == 409 and code:
        return ConflictError(code)
    if (status, code) != (503, "overloaded"):
        return FailedError(f"{status} {code or 'without a problem code'}")
    if not str(retry_after).isdecimal():
        return FailedError("503 overloaded, without Retry-After")
    return ShedError(float(str(retry_after)))


def describe(error: BaseException) -> str:
    """One short line that is safe to print, though a server may have written some of it."""
    text = str(error) if isinstance(error, FailedError) else f"{type(error).__name__}: {error}"
    return "".join(each if each.isprintable() else "?" for each in text[:_MAX_ERROR_LENGTH])

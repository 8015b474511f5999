"""How a call can fail."""

from typing import Any


class ClientError(Exception):
    """Any failure of a call."""


class ApiError(ClientError):
    """The server refused a call. Go by `code`, or the finer `cause`; the message is for people."""

    def __init__(
        self,
        detail: str,
        status: int = 0,
        code: str = "",
        field: str | None = None,
        step: int | None = None,
        retry_after: float | None = None,
        cause: str | None = None,
        values: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code
        self.field = field
        self.step = step
        self.retry_after = retry_after
        self.cause = cause
        self.values = values or {}


class UnreachableError(ClientError):
    """No answer came. A write may have taken effect all the same: repeat it with its key."""


class BadReplyError(ClientError):
    """The answer was not one that a kmcore server gives, or is about an unknown game."""


def unknown_game(name: str) -> BadReplyError:
    return BadReplyError(f"the server has the game {name!r}, but this client does not; upgrade it")

"""What can go wrong in `km`, and the exit code of each."""

from enum import IntEnum
from http import HTTPStatus

from kmclient import ApiError, ClientError, UnreachableError


class Exit(IntEnum):
    OK = 0
    REFUSED = 1
    USAGE = 2
    SERVER = 3
    ROOM = 4
    FILE = 5
    INTERRUPTED = 130
    BROKEN_PIPE = 141


_NO_ACCESS = ("not_found", "bad_invite", "bad_token", "replaced")


class KmError(Exception):
    """A failure that is told in one line. `code` names it for scripts."""

    def __init__(self, message: str, code: str = "refused", exit: Exit = Exit.REFUSED) -> None:
        super().__init__(message)
        self.code = code
        self.exit = exit


def usage_error(message: object) -> KmError:
    return KmError(str(message), "usage", Exit.USAGE)


def file_error(message: str) -> KmError:
    return KmError(message, "file", Exit.FILE)


def key_error(problem: str) -> KmError:
    advice = "give its address and key as KM_SERVER and KM_API_KEY, or --server and --api-key"
    keyless = "km join, watch, lobby, rooms and play --two-players need no key"
    return KmError(f"{problem}; {advice}; {keyless}", "bad_api_key")


def to_km_error(error: KmError | ClientError) -> KmError:
    if isinstance(error, KmError):
        return error
    if isinstance(error, UnreachableError):
        return KmError(str(error), "unreachable", Exit.SERVER)
    if not isinstance(error, ApiError):
        return KmError(str(error), "bad_reply", Exit.SERVER)
    if error.code == "not_your_turn":  # the server numbers the players
        return KmError("it is not your turn", error.code)
    if error.code == "bad_api_key":
        return key_error(str(error))
    if error.cause == "several_games":
        return KmError(f"{error}, with --number", error.code)
    if error.code in _NO_ACCESS:
        return KmError(str(error), error.code, Exit.ROOM)
    failed = error.status >= HTTPStatus.INTERNAL_SERVER_ERROR
    return KmError(str(error), error.code, Exit.SERVER if failed else Exit.REFUSED)

"""Every way in which a call can fail, and the one object that reports it."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import NamedTuple

import kmcore

logger = logging.getLogger(__name__)


class Code(NamedTuple):
    status: int
    meaning: str


CODES = {
    "bad_json": Code(400, "The body is not JSON in UTF-8."),
    "bad_token": Code(401, "The token is missing, or belongs to no seat of this room."),
    "bad_api_key": Code(401, "The API key is wrong, or missing where one is needed."),
    "bad_invite": Code(403, "The invite is not this room's."),
    "not_found": Code(404, "No such route, method, game or room. The room may have expired."),
    "method_not_allowed": Code(405, "The route takes another HTTP method."),
    "stale_version": Code(409, "The game has moved on from the version that the call names."),
    "waiting": Code(409, "The second player has not joined."),
    "paused": Code(409, "The game is paused."),
    "game_over": Code(409, "The game has ended."),
    "not_your_turn": Code(409, "The other seat is to move."),
    "opponent_away": Code(409, "The other seat is not connected."),
    "room_full": Code(409, "Both seats are taken."),
    "nothing_to_undo": Code(409, "The seat has made no move in this round."),
    "request_pending": Code(409, "A request for a rematch, an undo or a draw is already open."),
    "no_request": Code(409, "No such request is open for this seat to answer."),
    "not_allowed": Code(409, "This kind of room, or this caller, can't do that."),
    "too_early": Code(409, "The other seat has not been away for long enough."),
    "replaced": Code(409, "A newer stream has taken the seat."),
    "too_large": Code(413, "Past the limit on size, nesting, steps or calls in a batch."),
    "invalid_request": Code(422, "A field is missing, unknown or has a bad value."),
    "invalid_position": Code(422, "The position string is malformed or breaks the rules."),
    "invalid_move": Code(422, "A step can't be read, or is not on the board."),
    "illegal_move": Code(422, "The rules don't allow a step where it stands."),
    "rate_limited": Code(429, "Asked too often. Wait for Retry-After."),
    "room_unreadable": Code(500, "The stored room is damaged, or of an unknown format."),
    "internal": Code(500, "A fault in the server. Its log has the cause."),
    "overloaded": Code(503, "The server has no room for this call now."),
    "store_unavailable": Code(503, "The outcome is unknown. Retry with the same key."),
}

_ENGINE_CODES = {
    kmcore.InvalidPositionError: "invalid_position",
    kmcore.InvalidMoveError: "invalid_move",
    kmcore.IllegalMoveError: "illegal_move",
    kmcore.TooManyStepsError: "too_large",
    kmcore.GameOverError: "game_over",
}
_ENGINE_FIELDS = {kmcore.InvalidPositionError: "position", kmcore.InvalidRecordError: "record"}
RETRY_STATUSES = (429, 503)


class ProblemError(Exception):
    """A refusal that the caller is told of. `detail` must hold no secret."""

    def __init__(
        self,
        code: str,
        detail: str,
        *,
        field: str | None = None,
        step: int | None = None,
        retry_after: int = 1,
        cause: str | None = None,
        values: Mapping[str, object] | None = None,
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.status = CODES[code].status
        self.field = field
        self.step = step
        self.cause = cause
        self.values = dict(values or {}) if cause else None
        self.retry_after = retry_after if self.status in RETRY_STATUSES else None

    def describe(self) -> dict[str, object]:
        """The problem as RFC 9457 has it."""
        members = {
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "code": self.code,
            "detail": str(self),
            "field": self.field,
            "step": self.step,
            "cause": self.cause,
            "values": self.values,
            "retry_after": self.retry_after,
        }
        return {name: value for name, value in members.items() if value is not None}


class DisconnectedError(Exception):
    """The caller has hung up, so there is nobody to answer."""


def shutting_down() -> ProblemError:
    return ProblemError("overloaded", "this server is shutting down")


def from_engine(error: kmcore.GameError, field: str | None = None) -> ProblemError:
    return ProblemError(
        _ENGINE_CODES.get(type(error), "invalid_request"),
        str(error),
        field=field or getattr(error, "field", _ENGINE_FIELDS.get(type(error))),
        step=getattr(error, "step", None),
        cause=error.cause,
        values=error.values,
    )


def as_problem(error: Exception, request_id: str | None = None) -> ProblemError:
    """What to tell the caller about `error`. An unforeseen one is logged, and not shown."""
    if isinstance(error, ProblemError):
        return error
    if isinstance(error, kmcore.GameError):
        return from_engine(error)
    logger.error("a call failed", exc_info=error, extra={"fields": {"request_id": request_id}})
    return ProblemError("internal", "the server failed; its log has the cause")

"""The room.* operations by which a seat acts."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from kmserver.operations.caller import Caller
from kmserver.operations.operation import Operation, invalid
from kmserver.operations.opponent import check_opponent
from kmserver.operations.room_params import (
    AnswerParams,
    LevelParams,
    StepParams,
    VersionParams,
    WriteParams,
)
from kmserver.operations.rooms import ROOM_ERRORS, RoomOperation, record_for
from kmserver.problems import ProblemError
from kmserver.rooms.rules import consent, play
from kmserver.rooms.rules.context import Action
from kmserver.rooms.view import Room


async def move(params: StepParams, caller: Caller) -> Room:
    """Make a move. It is stored before anyone hears of it."""
    action = partial(play.move, move=params.move, version=params.version)
    return await _act("move", action, params, caller)


async def level(params: LevelParams, caller: Caller) -> Room:
    """Change the computer's level or strength, keeping the position."""
    check_opponent(params.level, params.strength)
    if (wanted := params.level or params.strength) is None:
        raise invalid("level", "level is required, or else strength")
    return await _act("level", partial(play.set_level, level=wanted), params, caller)


async def undo(params: VersionParams, caller: Caller) -> Room:
    """Ask to go back to just before your last move. The computer always agrees."""
    return await _act("undo", partial(consent.undo, version=params.version), params, caller)


async def rematch(params: VersionParams, caller: Caller) -> Room:
    """Ask for a new round. Against the computer, or alone, it starts at once."""
    return await _act("rematch", partial(consent.rematch, version=params.version), params, caller)


async def draw(params: VersionParams, caller: Caller) -> Room:
    """Offer a draw. The computer always agrees."""
    return await _act("draw", partial(consent.draw, version=params.version), params, caller)


async def claim(params: VersionParams, caller: Caller) -> Room:
    """Win a timed game whose other seat has been away for twice the presence time."""
    return await _act("claim", partial(play.claim, version=params.version), params, caller)


async def accept(params: AnswerParams, caller: Caller) -> Room:
    """Agree to the other seat's request."""
    action = partial(consent.accept, request_id=params.request_id)
    return await _act("accept", action, params, caller)


async def decline(params: AnswerParams, caller: Caller) -> Room:
    """Turn down the other seat's request, or withdraw your own."""
    action = partial(consent.decline, request_id=params.request_id)
    return await _act("decline", action, params, caller)


async def pause(params: VersionParams, caller: Caller) -> Room:
    """Stop the clocks, and block moves and undo."""
    return await _act("pause", partial(play.pause, version=params.version), params, caller)


async def resume(params: VersionParams, caller: Caller) -> Room:
    """End a pause, whoever began it."""
    return await _act("resume", partial(play.resume, version=params.version), params, caller)


async def resign(params: VersionParams, caller: Caller) -> Room:
    """Give up the round."""
    return await _act("resign", partial(play.resign, version=params.version), params, caller)


async def _act(name: str, action: Action, params: WriteParams, caller: Caller) -> Room:
    if params.token is None:
        raise ProblemError("bad_token", "this call needs a seat's token")
    record, client = record_for(name, params), caller.client
    return await caller.services.rooms.act(params.id, params.token, action, record, client)


def _declare(
    handler: Callable[[Any, Caller], Awaitable[Room]], errors: str, **example: object
) -> Operation:
    return RoomOperation(
        f"room.{handler.__name__}",
        f"POST /v1/rooms/{{id}}/{handler.__name__}",
        handler,
        example={"id": "$ROOM", "token": "$TOKEN", **example},
        errors=[*ROOM_ERRORS, *errors.split()],
        needs_token=True,
    )


_IN_PLAY = "stale_version waiting game_over"

OPERATIONS = [
    _declare(
        move,
        f"{_IN_PLAY} paused not_your_turn opponent_away invalid_move illegal_move",
        move="a1-b1",
        version=0,
    ),
    _declare(level, "", level="hard"),
    _declare(undo, f"{_IN_PLAY} request_pending paused nothing_to_undo"),
    _declare(rematch, "stale_version request_pending"),
    _declare(draw, f"{_IN_PLAY} request_pending"),
    _declare(claim, f"{_IN_PLAY} not_allowed too_early"),
    _declare(accept, "paused no_request", request_id="$REQUEST"),
    _declare(decline, "no_request", request_id="$REQUEST"),
    _declare(pause, f"{_IN_PLAY} not_allowed"),
    _declare(resume, "stale_version"),
    _declare(resign, _IN_PLAY),
]

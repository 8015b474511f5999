"""The ai.* operations."""

from typing import Annotated

from msgspec import Meta

from kmcore import Level
from kmserver.ai.player import DEFAULT_LEVEL, DEFAULT_TIME_MS, Choice, choose
from kmserver.operations.caller import Caller
from kmserver.operations.operation import Operation
from kmserver.operations.spec import SPEC_ERRORS, Spec

MAX_TIME_MS = 10_000


class SearchParams(Spec, frozen=True, kw_only=True):
    time_ms: Annotated[
        int, Meta(ge=1, le=MAX_TIME_MS, description="Time for the answer, queueing included.")
    ] = DEFAULT_TIME_MS
    nodes: Annotated[int, Meta(ge=1, description="The most positions to search.")] | None = None
    seed: Annotated[
        int | None,
        Meta(
            description="Picks among equal moves. With `nodes` too, and time to spare, the answer "
            "is always the same."
        ),
    ] = None


class MoveParams(SearchParams, frozen=True, kw_only=True):
    level: Annotated[Level, Meta(description="Only `hard` searches.")] = DEFAULT_LEVEL


async def move(params: MoveParams, caller: Caller) -> Choice:
    """Get the computer's choice of one step.

    If the same player is to move after that step, as after closing a box or a mill, ask again.
    """
    game, pool = params.replay(), caller.services.pool
    choice = choose(pool, game, params.level, params.time_ms, params.nodes, params.seed)
    return await (caller.while_there(choice) if params.level == "hard" else choice)


OPERATIONS = [
    Operation(
        "ai.move",
        "POST /v1/ai/move",
        move,
        example={"game": "dots", "moves": ["a1-b1"], "level": "hard", "time_ms": 200},
        errors=[*SPEC_ERRORS, "game_over"],
    ),
]

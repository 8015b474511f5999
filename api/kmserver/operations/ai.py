"""The ai.* operations."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from kmcore import Cancel, GameOverError, Hint, Level, Review
from kmserver.ai.player import DEFAULT_LEVEL, DEFAULT_TIME_MS, Choice, choose
from kmserver.operations.caller import Caller
from kmserver.operations.operation import Operation
from kmserver.operations.spec import SPEC_ERRORS, Spec
from kmserver.shapes import SERVED_HINTS, AnyHint, ServedReview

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


class HintParams(SearchParams, frozen=True, kw_only=True):
    top: Annotated[int, Meta(ge=1, description="How many steps, if there are so many.")] = 3


async def move(params: MoveParams, caller: Caller) -> Choice:
    """Get the computer's choice of one step.

    If the same player is to move after that step, as after closing a box or a mill, ask again.
    """
    game, pool = params.replay(), caller.services.pool
    choice = choose(pool, game, params.level, params.time_ms, params.nodes, params.seed)
    return await (caller.while_there(choice) if params.level == "hard" else choice)


async def hint(params: HintParams, caller: Caller) -> AnyHint:
    """Get the best steps, each with a code for its reason, and what stands out on the board."""
    game, nodes, seed = params.replay(), params.nodes, params.seed
    if game.result:
        raise GameOverError("the game is over")

    def search(time_ms: float, cancel: Cancel) -> Hint:
        return game.hint(params.top, time_ms=time_ms, nodes=nodes, seed=seed, cancel=cancel)

    found, _, degraded = await caller.while_there(caller.services.pool.run(search, params.time_ms))
    exact = all(step.proven for step in found.moves)
    return SERVED_HINTS[game.name](**asdict(found), degraded=degraded and not exact)


async def review(params: SearchParams, caller: Caller) -> ServedReview:
    """Judge every step of a game, finished or not. The budget is for all of them together."""
    game = params.replay()

    def search(time_ms: float, cancel: Cancel) -> Review:
        return game.review(time_ms=time_ms, nodes=params.nodes, seed=params.seed, cancel=cancel)

    found, _, degraded = await caller.while_there(caller.services.pool.run(search, params.time_ms))
    exact = all(step.proven for step in found.steps)
    return ServedReview(**asdict(found), degraded=degraded and not exact)


OPERATIONS = [
    Operation(
        "ai.move",
        "POST /v1/ai/move",
        move,
        example={"game": "dots", "moves": ["a1-b1"], "level": "hard", "time_ms": 200},
        errors=[*SPEC_ERRORS, "game_over"],
    ),
    Operation(
        "ai.hint",
        "POST /v1/ai/hint",
        hint,
        example={"game": "dots", "moves": "a1-b1 a1-a2 a2-b2", "top": 2},
        errors=[*SPEC_ERRORS, "game_over"],
    ),
    Operation(
        "ai.review",
        "POST /v1/ai/review",
        review,
        example={"game": "dots", "moves": "a1-b1 a1-a2 a2-b2 b1-b2"},
        errors=SPEC_ERRORS,
    ),
]

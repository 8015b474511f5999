"""The ai.* operations."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from kmcore import Cancel, Hint, Level, Review
from kmserver.ai.player import DEFAULT_LEVEL, DEFAULT_TIME_MS, Choice, choose, needs_no_search
from kmserver.operations.caller import Caller
from kmserver.operations.operation import Operation
from kmserver.operations.spec import SPEC_ERRORS, Spec
from kmserver.shapes import SERVED_HINTS, AnyHint, ServedReview

MAX_TIME_MS = 10_000

_GLANCE_MS = 0.05  # what a review spends on a step even when its time is up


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
    game = params.replay()
    return await choose(
        caller.search, game, params.level, params.time_ms, params.nodes, params.seed
    )


async def hint(params: HintParams, caller: Caller) -> AnyHint:
    """Get the best steps, each with a code for its reason, and what stands out on the board."""
    game, nodes, seed = params.replay(), params.nodes, params.seed

    def search(time_ms: float, cancel: Cancel | None) -> Hint:
        return game.hint(params.top, time_ms=time_ms, nodes=nodes, seed=seed, cancel=cancel)

    if needs_no_search(game):
        found, degraded = search(params.time_ms, None), False
    else:
        found, _, degraded = await caller.search(search, params.time_ms)
    return SERVED_HINTS[game.name](**asdict(found), degraded=degraded)


async def review(params: SearchParams, caller: Caller) -> ServedReview:
    """Judge every step of a game, finished or not. The budget is for all of them together."""
    game = params.replay()

    def search(time_ms: float, cancel: Cancel | None) -> Review:
        return game.review(time_ms=time_ms, nodes=params.nodes, seed=params.seed, cancel=cancel)

    least_ms = _GLANCE_MS * len(game.moves)
    found, _, degraded = await caller.search(search, params.time_ms, least_ms)
    return ServedReview(**asdict(found), degraded=degraded)


OPERATIONS = [
    Operation(
        "ai.move",
        "POST /v1/ai/move",
        move,
        example={"game": "dots", "moves": ["a1-b1"], "level": "hard", "time_ms": 200},
        errors=[*SPEC_ERRORS, "game_over"],
        needs_key=True,
    ),
    Operation(
        "ai.hint",
        "POST /v1/ai/hint",
        hint,
        example={"game": "dots", "moves": "a1-b1 a1-a2 a2-b2", "top": 2},
        errors=[*SPEC_ERRORS, "game_over"],
        needs_key=True,
    ),
    Operation(
        "ai.review",
        "POST /v1/ai/review",
        review,
        example={"game": "dots", "moves": "a1-b1 a1-a2 a2-b2 b1-b2"},
        errors=SPEC_ERRORS,
        needs_key=True,
    ),
]

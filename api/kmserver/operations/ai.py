"""The ai.* operations."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict

from kmcore import Cancel, Hint
from kmcore.game import DEFAULT_TIME_MS
from kmcore.review import review_sliced
from kmcore.slicing import Sliced
from kmserver import wire
from kmserver.ai.job import Preemptible
from kmserver.ai.player import Choice, choose, needs_no_search
from kmserver.operations.caller import Caller
from kmserver.operations.operation import Operation
from kmserver.operations.opponent import LevelParam, StrengthParam, opponent_for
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
    level: LevelParam = None
    strength: StrengthParam = None


class HintParams(SearchParams, frozen=True, kw_only=True):
    top: Annotated[int, Meta(ge=1, description="How many steps, if there are so many.")] = 3


async def move(params: MoveParams, caller: Caller) -> Choice:
    """Get the computer's choice of one step.

    If the same player is to move after that step, as after closing a box or a mill, ask again.
    """
    game = await caller.run_sliced(params.replay())
    limits = params.time_ms, params.nodes, params.seed
    opponent = opponent_for(game, params.level, params.strength)
    return await choose(caller.search, game, opponent, *limits, caller.services.tablebase)


async def hint(params: HintParams, caller: Caller) -> AnyHint:
    """Get the best steps, each with a code for its reason, and what stands out on the board."""
    game = await caller.run_sliced(params.replay())
    nodes, seed, tablebase = params.nodes, params.seed, caller.services.tablebase

    def search(time_ms: float, cancel: Cancel | None) -> Hint:
        return game.hint(
            params.top, time_ms=time_ms, nodes=nodes, seed=seed, cancel=cancel, tablebase=tablebase
        )

    if needs_no_search(game):
        found, degraded = search(params.time_ms, None), False
    else:
        found, _, degraded = await caller.search(search, params.time_ms)
    return SERVED_HINTS[game.name](**asdict(found), degraded=degraded)


async def review(params: SearchParams, caller: Caller) -> ServedReview:
    """Judge every step of a game, finished or not. The budget is for all of them together."""
    game = await caller.run_sliced(params.replay())

    def begin(time_ms: float, cancel: Cancel) -> Sliced[dict[str, Any]]:
        limits = time_ms, params.nodes, params.seed, cancel
        found = yield from review_sliced(game, *limits, caller.services.tablebase)
        return asdict(found) | {"steps": (yield from wire.encode_sliced(found.steps))}

    fields, _, degraded = await caller.search(Preemptible(begin, len(game.moves)), params.time_ms)
    return ServedReview(**fields, degraded=degraded)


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

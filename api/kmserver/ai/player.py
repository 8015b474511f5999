"""Chooses the computer's step, for ai.move and for rooms alike."""

from typing import Any

from msgspec.structs import asdict, replace

import kmcore
from kmserver.ai.pool import SearchPool

DEFAULT_LEVEL: kmcore.Level = "medium"
DEFAULT_TIME_MS = 1000


class Choice(kmcore.Choice, frozen=True, kw_only=True):
    """One step, chosen by the computer.

    `score` is for the player to move: the final margin in boxes in dots, hundredths of a piece
    in Morris, and null where the level does not search. `win_in` counts the steps to a forced
    end in Morris, negative for the loser. `proven` means that the score is exact and the move
    attains it, and `degraded` that load cut the search short.
    """

    degraded: bool


async def choose(
    pool: SearchPool,
    game: kmcore.Game[Any],
    level: kmcore.Level,
    time_ms: float = DEFAULT_TIME_MS,
    nodes: int | None = None,
    seed: int | None = None,
) -> Choice:
    """Nothing else may use `game` from here on: a cancelled search takes a moment to let go."""

    def search(time_ms: float, cancel: kmcore.Cancel | None = None) -> kmcore.Choice:
        return game.best_move(level, time_ms=time_ms, nodes=nodes, seed=seed, cancel=cancel)

    # The other levels follow rules, and a finished game is refused: neither is worth queueing.
    if level != "hard" or game.result:
        return Choice(**asdict(search(time_ms)), degraded=False)
    choice, elapsed_ms, degraded = await pool.run(search, time_ms)
    timed = replace(choice, time_ms=elapsed_ms)
    return Choice(**asdict(timed), degraded=degraded and not choice.proven)

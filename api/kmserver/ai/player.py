"""Chooses the computer's step, for ai.move and for rooms alike."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

import kmcore
from kmcore.calibration.ladder import FULL_STRENGTH, MAX_QUICK_STRENGTH
from kmcore.game import DEFAULT_TIME_MS
from kmserver.ai.job import Search, Searched

Run = Callable[[Search[Any], float], Awaitable[Searched[Any]]]
"""`SearchPool.run`, or something that adds to it."""


class Opponent(NamedTuple):
    """A named level, or else a strength with the name that is nearest to it."""

    level: kmcore.Level
    strength: int | None = None

    def needs_pool(self, game: kmcore.Game[Any]) -> bool:
        """What takes under a millisecond runs on the event loop, and so waits for no search."""
        if self.strength is None or self.strength == FULL_STRENGTH:
            return self.level == "hard" and not needs_no_search(game)
        return self.strength > MAX_QUICK_STRENGTH and game.result is None


class Choice(kmcore.Choice, frozen=True, kw_only=True):
    """One step, chosen by the computer.

    `score` is for the player to move, in the game's own unit (boxes, or hundredths of a piece),
    and null where the level does not search. `win_in`, in a game that has it, counts the steps
    to a forced end, negative for the loser.
    `proven` means that the score is exact and the move
    attains it, and `degraded` that load cut the search short.
    """

    degraded: bool


async def choose(
    run: Run,
    game: kmcore.Game[Any],
    opponent: Opponent,
    time_ms: float = DEFAULT_TIME_MS,
    nodes: int | None = None,
    seed: int | None = None,
    tablebase: kmcore.Tablebase | None = None,
) -> Choice:
    """Nothing else may use `game` from here on: a cancelled search takes a moment to let go."""

    def search(time_ms: float, cancel: kmcore.Cancel | None) -> kmcore.Choice:
        return game.best_move(
            None if opponent.strength else opponent.level,
            strength=opponent.strength,
            time_ms=time_ms,
            nodes=nodes,
            seed=seed,
            cancel=cancel,
            tablebase=tablebase,
        )

    if not opponent.needs_pool(game):
        return Choice(**asdict(search(time_ms, None)), degraded=False)
    choice, elapsed_ms, degraded = await run(search, time_ms)
    return Choice(**asdict(replace(choice, time_ms=elapsed_ms)), degraded=degraded)


def needs_no_search(game: kmcore.Game[Any]) -> bool:
    """The book answers at once, and a finished game is refused at once."""
    return game.in_book or game.result is not None

"""Matches from the empty board, which end with enough games or with their CPU time."""

import secrets
import time
from collections.abc import Callable
from contextlib import closing

from kmcore.match.players import Player
from kmcore.match.runner import Match, Tally
from kmcore.match.specs import make_player
from tools.calibration.boards import SETUPS


def match_on(
    board: str, one: object, other: object, make: Callable[[str], Player] = make_player
) -> Match:
    name, options = SETUPS[board]
    return Match(name, str(one), str(other), options, make=make)


def play_match(match: Match, games: int, seconds: float, seed: int | None = None) -> Tally:
    """Without a `seed`, its games are new ones each time."""
    seed = secrets.randbits(48) if seed is None else seed
    total, end = Tally(), time.process_time() + seconds
    with closing(match.run(range(seed, seed + games // 2))) as tallies:
        for tally in tallies:
            total.add(tally)
            if time.process_time() > end:
                break
    return total

"""Plays one game, by our own rules."""

from collections import deque
from collections.abc import Mapping
from random import Random
from typing import Any

from kmcore.errors import MoveError
from kmcore.game import Game
from kmcore.match.players import CLAIMED_DRAW, MatchError, Player
from kmcore.values import Result

_RESIGN_STEPS = 8  # more than a turn of Morris can have, so both players have a say
_FIRST_RIVAL_MS = 50  # stands in for the other player's last step before there is one


def play_out(
    game: Game[Any], players: Mapping[int, Player], rng: Random, resign_score: int | None = None
) -> Result:
    """An illegal step is an error, never a win. A claim of a draw is granted, since rules differ.

    With `resign_score`, the game is adjudicated once both players' last scores show such a lead.
    """
    for player in players.values():
        player.begin(game)
    leads = deque([0] * _RESIGN_STEPS, _RESIGN_STEPS)  # player 1's
    while turn := game.turn:
        rival_ms = players[3 - turn].usage.last_ms or _FIRST_RIVAL_MS
        move = players[turn].play(game, rng.getrandbits(32), rival_ms)
        if move == CLAIMED_DRAW:
            return Result(None, "claimed")
        try:
            game.push(move)
        except MoveError as error:
            name = game.tags.get(f"Player{turn}", f"player {turn}")
            raise MatchError(f"{name} chose {error}, after: {' '.join(game.moves)}") from None
        leads.append((players[turn].last_score or 0) * (1 if turn == 1 else -1))
        if resign_score and game.turn and max(min(leads), -max(leads)) >= resign_score:
            return Result(1 if leads[-1] > 0 else 2, "adjudicated")
    assert game.result
    return game.result

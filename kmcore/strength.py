"""Plays at a strength below the full one. A part of `Game`."""

from __future__ import annotations

import operator
import secrets
from typing import TYPE_CHECKING, Any, get_args

from kmcore.answers import choice_of
from kmcore.budget import Budget, Cancel
from kmcore.calibration.ladder import FULL_STRENGTH, MAX_QUICK_STRENGTH, Ladder
from kmcore.values import Choice, Level

if TYPE_CHECKING:
    from kmcore.game import Game

LEVELS: tuple[Level, ...] = get_args(Level)

_NO_TIME_LIMIT_MS = 1e9
_IDENTIFYING_STEPS = 6  # a game's first, from which a player's form in it is drawn


def check_opponent(level: Level | None, strength: int | None) -> None:
    if level not in (None, *LEVELS):
        raise ValueError(f"level must be one of {', '.join(LEVELS)}, not {level!r}")
    if strength is None:
        return
    if level is not None:
        raise ValueError("give a level or a strength, not both")
    if not 1 <= operator.index(strength) <= FULL_STRENGTH:
        raise ValueError(f"strength must be from 1 to {FULL_STRENGTH}, not {strength}")


def play_at(
    game: Game[Any],
    ladder: Ladder,
    strength: int,
    time_ms: float | None = None,
    nodes: int | None = None,
    seed: int | None = None,
    cancel: Cancel | None = None,
) -> Choice:
    """Its budget is always repeatable, so that no warm table makes it stronger."""
    identity = f"{game.start} {game._steps[:_IDENTIFYING_STEPS]} {game._board.turn}"
    skill = game._adapted(ladder.skill(strength, identity))
    if time_ms is None or (strength <= MAX_QUICK_STRENGTH and time_ms >= 0):
        time_ms = _NO_TIME_LIMIT_MS
    nodes = skill.nodes if nodes is None else min(nodes, skill.nodes)
    budget = Budget(time_ms, nodes, secrets.randbits(64) if seed is None else seed, cancel)
    with budget.limited():
        return choice_of(game, game._play_with(skill, budget), budget)

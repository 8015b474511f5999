"""Plays and scores games, refereed by our own rules."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from random import Random
from statistics import fmean, stdev
from typing import Any

from bench.morris.peers import MctsPlayer, UciPlayer
from bench.morris.players import PLAIN, Player, RulePlayer, SearchPlayer, Usage
from kmcore import Morris, Result
from kmcore.morris.values import BoardName

_Z_95 = 1.96
_FIRST_RIVAL_MS = 50  # stands in for the other player's last step before there is one


@cache
def player_for(description: str, board: BoardName, seat: int) -> Player:
    """One player for each process and `seat`, so that equal descriptions share no table."""
    kind, _, listed = description.partition(":")
    options: dict[str, Any] = dict(option.split("=") for option in listed.split(",") if option)
    for name, value in options.items():
        with suppress(ValueError):
            options[name] = float(value) if "." in value else int(value)
    makers: dict[str, Callable[[], Player]] = {
        "easy": lambda: RulePlayer("easy"),
        "medium": lambda: RulePlayer("medium"),
        "hard": lambda: SearchPlayer(board, **options),
        "two-turn": lambda: SearchPlayer(board, **{**PLAIN, "max_turns": 2, **options}),
        "plain": lambda: SearchPlayer(board, **{**PLAIN, "weights": "untuned", **options}),
        "mcts": lambda: MctsPlayer(**options),
        "uci": lambda: UciPlayer(**options),
    }
    if kind not in makers:
        raise ValueError(f"unknown player {kind!r}; the players are {', '.join(makers)}")
    return makers[kind]()


def random_opening(board: BoardName, placements: int, rng: Random) -> Morris:
    game = Morris(board=board)
    for _ in range(placements):
        game.push(rng.choice(game.legal_moves))
    return game


def play_out(game: Morris, players: dict[int, Player], rng: Random) -> Result:
    """An illegal step is an error, never a win. A peer's claim of a draw is granted."""
    while turn := game.turn:
        rival_ms = players[3 - turn].usage.last_ms or _FIRST_RIVAL_MS
        move = players[turn].play(game, rng.getrandbits(32), rival_ms)
        if move == "draw":
            return Result(None, "claimed")
        game.push(move)
    assert game.result
    return game.result


@dataclass
class Tally:
    """A match from the first player's side. Each sample is the mean of one opening's games."""

    samples: list[float] = field(default_factory=list)
    points: Counter[float] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    usages: tuple[Usage, Usage] = field(default_factory=lambda: (Usage(), Usage()))

    def add(self, other: "Tally") -> None:
        self.samples += other.samples
        self.points += other.points
        self.endings += other.endings
        for usage, more in zip(self.usages, other.usages, strict=True):
            usage.add(more)

    def __str__(self) -> str:
        costs = [
            f"{usage.cpu_ms / max(usage.steps, 1):.2f} ms"
            + (f" at {usage.nodes_a_second / 1e6:.2f} M nodes/s" if usage.nodes else "")
            for usage in self.usages
        ]
        return (
            f"{describe_score(self.samples)}, "
            f"+{self.points[1]} ={self.points[0.5]} -{self.points[0]}\n"
            f"  a step: {' against '.join(costs)}; {dict(self.endings.most_common())}"
        )


def describe_score(samples: list[float]) -> str:
    score = fmean(samples)
    error = _Z_95 * stdev(samples) / math.sqrt(len(samples)) if len(samples) > 1 else 1
    middle, low, high = (f"{elo(value):+.0f}" for value in (score, score - error, score + error))
    return f"{score:.1%} ± {error:.1%}, Elo {middle} ({low} to {high})"


def elo(score: float) -> float:
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


@dataclass(frozen=True)
class Pairing:
    board: BoardName
    first: str
    second: str
    placements: int = 4
    colours: tuple[int, ...] = (1, 2)  # the first player's, in the games of one opening

    def play(self, opening: int | str) -> Tally:
        """Play from a position, or from the random placements of a seed."""
        first, second = (
            player_for(self.first, self.board, 0),
            player_for(self.second, self.board, 1),
        )
        tally = Tally()
        first.usage, second.usage = tally.usages
        for colour in self.colours:
            rng = Random(opening)
            if isinstance(opening, str):
                game = Morris(board=self.board, position=opening)
            else:
                game = random_opening(self.board, self.placements, rng)
            result = play_out(game, {colour: first, 3 - colour: second}, rng)
            tally.points[0.5 if result.winner is None else result.winner == colour] += 1
            tally.endings[result.reason] += 1
        tally.samples.append(fmean(tally.points.elements()))
        return tally

    def run(self, openings: Iterable[int | str], processes: int = 1) -> Tally:
        total = Tally()
        with ProcessPoolExecutor(processes) as pool:
            for tally in pool.map(self.play, openings):
                total.add(tally)
        return total

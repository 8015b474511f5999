"""A match: pairs of games from the same opening, with the seats swapped."""

from __future__ import annotations

import multiprocessing
import signal
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from typing import Any

from kmcore.boards import new_board
from kmcore.game import Game
from kmcore.match.elo import describe_score
from kmcore.match.players import Player, Usage
from kmcore.match.referee import play_out
from kmcore.match.specs import make_player
from kmcore.values import Result

Opening = int | str  # the seed of some random steps, or a position


@dataclass
class Tally:
    """From the first player's side. Each sample is the mean of one opening's games."""

    samples: list[float] = field(default_factory=list)
    points: Counter[float] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    usages: tuple[Usage, Usage] = field(default_factory=lambda: (Usage(), Usage()))
    games: list[tuple[Game[Any], Result]] = field(default_factory=list)  # `add` leaves these out

    def add(self, other: Tally) -> None:
        self.samples += other.samples
        self.points += other.points
        self.endings += other.endings
        for usage, more in zip(self.usages, other.usages, strict=True):
            usage.add(more)

    @property
    def score(self) -> str:
        counts = f"+{self.points[1]} ={self.points[0.5]} -{self.points[0]}"
        return f"{describe_score(self.samples)}, {counts}"

    def __str__(self) -> str:
        costs = " against ".join(map(_describe_cost, self.usages))
        endings = ", ".join(f"{count} {reason}" for reason, count in self.endings.most_common())
        return f"{self.score}\n  a step: {costs}\n  endings: {endings}"


@dataclass(frozen=True)
class Match:
    """`make` turns `first` and `second` into players, in each process that plays."""

    board: str
    first: str
    second: str
    options: Mapping[str, object] = field(default_factory=dict)
    random_steps: int = 0
    seats: tuple[int, ...] = (1, 2)  # the first player's, in the games of one opening
    resign_score: int | None = None
    make: Callable[[str], Player] = make_player

    def total(self, openings: Iterable[Opening], processes: int = 1) -> Tally:
        total = Tally()
        for tally in self.run(openings, processes):
            total.add(tally)
        return total

    def run(self, openings: Iterable[Opening], processes: int = 1) -> Generator[Tally, None, None]:
        """Each opening's games, in order. Close it to end the match early."""
        with ExitStack() as stack:
            if processes == 1:
                players = self._make_players(stack)
                yield from (self._play(players, opening) for opening in openings)
            else:
                ignore_ctrl_c = signal.signal, (signal.SIGINT, signal.SIG_IGN)
                pool = stack.enter_context(multiprocessing.Pool(processes, *ignore_ctrl_c))
                yield from pool.imap(self._play_in_worker, openings)

    def _make_players(self, stack: ExitStack) -> list[Player]:
        players = []
        for spec in (self.first, self.second):
            players.append(self.make(spec))
            stack.callback(players[-1].close)
        return players

    def _play_in_worker(self, opening: Opening) -> Tally:
        """A worker serves one match. Its programs end with it, when their input does."""
        _worker_players[:] = _worker_players or self._make_players(ExitStack())
        return self._play(_worker_players, opening)

    def _play(self, players: list[Player], opening: Opening) -> Tally:
        tally, (first, second) = Tally(), players
        first.usage, second.usage = tally.usages
        for seat in self.seats:
            rng = Random(opening)
            game = self._open(opening, rng)
            game.tags = {f"Player{seat}": self.first, f"Player{3 - seat}": self.second}
            rng.seed(f"{opening} {seat}")  # or two players that are alike would repeat one game
            result = play_out(game, {seat: first, 3 - seat: second}, rng, self.resign_score)
            tally.points[0.5 if result.winner is None else result.winner == seat] += 1
            tally.endings[result.reason] += 1
            tally.games.append((game, result))
        tally.samples.append(fmean(tally.points.elements()))
        return tally

    def _open(self, opening: Opening, rng: Random) -> Game[Any]:
        if isinstance(opening, str):
            return new_board(self.board, self.options, opening)
        game = new_board(self.board, self.options)
        while game.turn and len(game.moves) < self.random_steps:
            game.push(rng.choice(game.legal_moves))
        return game


_worker_players: list[Player] = []


def _describe_cost(usage: Usage) -> str:
    speed = (
        f" at {usage.nodes_a_second / 1e6:.2f} M nodes/s" if usage.nodes and usage.cpu_ms else ""
    )
    cpu_ms, wall_ms = (each / max(usage.steps, 1) for each in (usage.cpu_ms, usage.wall_ms))
    return (
        f"{cpu_ms:.2f} ms of CPU{speed} ({wall_ms:.1f} ms in all, at most {usage.longest_ms:.1f})"
    )

"""Plays a match, with seats alternating, and reports it for the first player."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from typing import NamedTuple

from kmcore import Dots
from tools.elo import describe_score


class Step(NamedTuple):
    move: str
    proven_score: int | None = None


Player = Callable[[Dots, int], Step]  # the game and a seed


@dataclass
class Match:
    players: tuple[Player, Player]
    side: int  # of the board
    points: list[float] = field(default_factory=list)
    first_proofs: list[tuple[int, int]] = field(default_factory=list)  # edges drawn, and the score
    step_ms: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))

    def play(self, games: int, random_edges: int = 0) -> None:
        """Each pair of games begins with the same random safe edges."""
        for number in range(games):
            game, rng = Dots(rows=self.side, cols=self.side), Random(number // 2)
            for _ in range(random_edges):
                game.push(game.best_move("medium", seed=rng.getrandbits(31)).move)
            self._finish(game, 1 + number % 2, Random(number))

    def __str__(self) -> str:
        won, drawn, lost = map(self.points.count, (1, 0.5, 0))
        times = (f"{fmean(each):.1f} (at most {max(each):.1f})" for each in self.step_ms)
        text = (
            f"{describe_score(self.points)}, +{won} ={drawn} -{lost};"
            f" ms a step: {' against '.join(times)}"
        )
        if not self.first_proofs:
            return text
        edges, scores = zip(*self.first_proofs, strict=True)
        winning = sum(score > 0 for score in scores)
        return f"{text}; {winning} won at the first proof, at {fmean(edges):.1f} edges on average"

    def _finish(self, game: Dots, seat: int, rng: Random) -> None:
        proofs = []
        while game.turn:
            mover = game.turn != seat
            started = time.perf_counter()
            step = self.players[mover](game, rng.getrandbits(31))
            self.step_ms[mover].append((time.perf_counter() - started) * 1000)
            if not mover and step.proven_score is not None:
                proofs.append((len(game.moves), step.proven_score))
            game.push(step.move)
        assert game.result
        self.points.append(0.5 if game.result.winner is None else float(game.result.winner == seat))
        self.first_proofs += proofs[:1]

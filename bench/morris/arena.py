"""The match runner: game pairs with colours swapped, refereed by our own rules."""

from collections import Counter, deque
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from random import Random
from statistics import fmean

from bench.morris.peers import InstalledPlayer, MctsPlayer, UciPlayer
from kmcore import Morris, Result
from kmcore.morris.values import BoardName
from tools.elo import describe_score
from tools.morris.openings import random_opening
from tools.morris.players import Player, Usage
from tools.morris.specs import OUR_PLAYERS, PlayerFactory, make_player

_PLAYERS: dict[str, PlayerFactory] = {
    **OUR_PLAYERS,
    "release": lambda board, options: InstalledPlayer(**options),
    "mcts": lambda board, options: MctsPlayer(**options),
    "uci": lambda board, options: UciPlayer(**options),
}
_RESIGN_STEPS = 8  # more than one turn can have, so both players have a say
_FIRST_RIVAL_MS = 50  # stands in for the other player's last step before there is one


@cache
def player_for(spec: str, board: BoardName, seat: int) -> Player:
    """One player for each process and `seat`, so that equal specs share no transposition table."""
    return make_player(spec, board, _PLAYERS)


def play_out(
    game: Morris, players: dict[int, Player], rng: Random, resign_score: int | None = None
) -> Result:
    """An illegal step is an error, never a win. A peer's claim of a draw is granted.

    With `resign_score`, the game is adjudicated once both players' last scores show such a lead.
    """
    leads = deque([0] * _RESIGN_STEPS, _RESIGN_STEPS)  # gold's
    while turn := game.turn:
        rival_ms = players[3 - turn].usage.last_ms or _FIRST_RIVAL_MS
        move = players[turn].play(game, rng.getrandbits(32), rival_ms)
        if move == "draw":
            return Result(None, "claimed")
        game.push(move)
        leads.append((players[turn].last_score or 0) * (1 if turn == 1 else -1))
        if resign_score and game.turn and max(min(leads), -max(leads)) >= resign_score:
            return Result(1 if leads[-1] > 0 else 2, "adjudicated")
    assert game.result
    return game.result


@dataclass
class MatchResult:
    """A match from the first player's side. Each sample is the mean of one opening's games."""

    samples: list[float] = field(default_factory=list)
    points: Counter[float] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    usages: tuple[Usage, Usage] = field(default_factory=lambda: (Usage(), Usage()))

    def add(self, other: "MatchResult") -> None:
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


@dataclass(frozen=True)
class Pairing:
    board: BoardName
    first: str
    second: str
    placements: int = 4
    colours: tuple[int, ...] = (1, 2)  # the first player's, in the games of one opening
    resign_score: int | None = None

    def play(self, opening: int | str) -> MatchResult:
        """Play from a position, or from the random placements of a seed."""
        first, second = (
            player_for(self.first, self.board, 0),
            player_for(self.second, self.board, 1),
        )
        match = MatchResult()
        first.usage, second.usage = match.usages
        for colour in self.colours:
            rng = Random(opening)
            if isinstance(opening, str):
                game = Morris(board=self.board, position=opening)
            else:
                game = random_opening(self.board, self.placements, rng)
            result = play_out(game, {colour: first, 3 - colour: second}, rng, self.resign_score)
            match.points[0.5 if result.winner is None else result.winner == colour] += 1
            match.endings[result.reason] += 1
        match.samples.append(fmean(match.points.elements()))
        return match

    def run(self, openings: Iterable[int | str], processes: int = 1) -> MatchResult:
        total = MatchResult()
        with ProcessPoolExecutor(processes) as pool:
            for match in pool.map(self.play, openings):
                total.add(match)
        return total

"""Sets a board's strengths, evenly spaced in Elo from just below easy up to hard.

Each round plays the strengths as they stand against those two below, fits Elo along the board's
path of skills to every match so far, and places the strengths again. Matches are kept in FOLDER,
so a second run goes on from the first. Start a new folder when an engine or a path has changed.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import msgspec
import numpy as np

from kmcore import Game, Level
from kmcore.calibration.ladder import FULL_STRENGTH, SHIPPED, Ladder
from kmcore.match import players
from kmcore.match.specs import make_player
from kmcore.strength import play_at
from tools.calibration.boards import BOARDS, update_shipped
from tools.calibration.matches import match_on, play_match
from tools.calibration.paths import FORM, knots_of, skill_at
from tools.calibration.ratings import Contestant, Ratings, Tally, fit_ratings

Player = int | Level  # a strength below the full one, or a named level

_LOWEST_ELO = -50  # below easy by more than the error of the fit
_UNKNOWN = Ratings(np.array([0.0, 1000.0]), medium=350)


class Candidate(players.Player):
    """A strength of a ladder that is not yet shipped."""

    def __init__(self, ladder: Ladder, strength: int) -> None:
        super().__init__()
        self._ladder, self._strength = ladder, strength

    def choose(self, game: Game[Any], seed: int, rival_ms: float) -> tuple[str, int]:
        choice = play_at(game, self._ladder, self._strength, seed=seed)
        return choice.move, choice.nodes


def play_pairing(
    board: str,
    ratings: Ratings,
    games: int,
    seconds: float,
    matches_kept: int,
    pairing: tuple[Player, Player],
) -> Tally:
    """Seeded by `matches_kept`, so that a run repeats and yet each round plays new games."""

    def make(spec: str) -> players.Player:
        if spec.isdigit():
            return Candidate(ladder_from(board, ratings), int(spec))
        return make_player(f"{spec}:nodes={knots_of(board)[-1].nodes}")  # alike on any machine

    seed = Random(f"{matches_kept} {pairing}").getrandbits(48)
    played = play_match(match_on(board, *pairing, make), games, seconds, seed).points
    first, second = (_contestant(ratings, player) for player in pairing)
    return Tally(first, second, games=played.total(), points=sum(played.elements()))


def _contestant(ratings: Ratings, player: Player) -> Contestant:
    if isinstance(player, str):
        return player
    return round(ratings.point_at(target_elo(ratings)[player - 1]), 4)


def target_elo(ratings: Ratings) -> list[float]:
    return list(np.linspace(_LOWEST_ELO, ratings.knots[-1], FULL_STRENGTH))


def ladder_from(board: str, ratings: Ratings) -> Ladder:
    targets = target_elo(ratings)
    skills = [skill_at(board, ratings.point_at(elo)) for elo in targets[:-1]]
    easy, medium = (_nearest(targets, elo) + 1 for elo in (0, ratings.medium))
    levels: dict[Level, int] = {"easy": easy, "medium": medium, "hard": FULL_STRENGTH}
    return Ladder(skills, levels, FORM.get(board, 0))


def pairings_for(ratings: Ratings, top: int) -> list[tuple[Player, Player]]:
    """The slowest first, so that the processes finish together."""
    rungs: list[Player] = [*range(1, FULL_STRENGTH), "hard"]
    near_medium = max(1, _nearest(target_elo(ratings), ratings.medium))
    pairings = [(rungs[index], rungs[index - 2]) for index in reversed(range(2, top))]
    pairings += [(rung, "medium") for rung in rungs[near_medium - 1 : near_medium + 2]]
    return pairings + [(rung, "easy") for rung in rungs[:3]]


def _nearest(targets: list[float], elo: float) -> int:
    return int(np.abs(np.array(targets) - elo).argmin())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", choices=BOARDS)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=3, help="0 only fits the matches kept")
    parser.add_argument("--games", type=int, default=200, help="a match")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU that end a match sooner")
    parser.add_argument("--top", type=int, default=FULL_STRENGTH, help="the highest to play")
    parser.add_argument("--processes", type=int, default=1)
    parser.add_argument("--output", type=Path, default=SHIPPED, help="the ladders to update")
    arguments = parser.parse_args()
    board, log = arguments.board, arguments.folder / f"{arguments.board}-matches.jsonl"
    arguments.folder.mkdir(parents=True, exist_ok=True)
    log.touch()

    def fit() -> Ratings:
        tallies = msgspec.json.Decoder(Tally).decode_lines(log.read_bytes())
        return fit_ratings(tallies, len(knots_of(board))) if tallies else _UNKNOWN

    for _ in range(arguments.rounds):
        ratings, kept = fit(), log.read_bytes().count(b"\n")
        play = partial(play_pairing, board, ratings, arguments.games, arguments.seconds, kept)
        with ProcessPoolExecutor(arguments.processes) as pool, log.open("ab", buffering=0) as file:
            for tally in pool.map(play, pairings_for(ratings, arguments.top)):
                file.write(msgspec.json.encode(tally) + b"\n")
    if (ratings := fit()) is _UNKNOWN:
        parser.error(f"{log} has no matches")
    ladder = ladder_from(board, ratings)
    for strength, elo in enumerate(target_elo(ratings), 1):
        print(f"{strength:2} {elo:+6.0f}", [*ladder.skills, "hard"][strength - 1])
    print(f"easy is at 0, and medium at {ratings.medium:+.0f}")
    update_shipped(arguments.output, board, ladder)


if __name__ == "__main__":
    main()

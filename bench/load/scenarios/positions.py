"""The boards under test, and positions from whole games on them."""

from functools import cache
from random import Random
from typing import Any, NamedTuple

from kmcore import Game, Level, new_game

_GAMES_PER_BOARD = 12
_EPSILON = 0.15


class Board(NamedTuple):
    game: str
    options: dict[str, str]

    def start(self, position: str | None = None) -> Game[Any]:
        return new_game(self.game, self.options, position)

    def is_played_in(self, shown: dict[str, Any]) -> bool:
        """`shown` is a state or a listed room, which has every option."""
        return bool(shown["game"] == self.game and self.options.items() <= shown["options"].items())


BOARDS = {
    "dots": Board("dots", {}),
    "classic": Board("morris", {"board": "classic"}),
    "cube": Board("morris", {"board": "cube"}),
}


class Position(NamedTuple):
    moves: list[str]
    text: str  # far cheaper to load than the moves are to replay


def epsilon_greedy_step(game: Game[Any], random: Random) -> str:
    """Medium's step, or now and then easy's, so that games differ."""
    level: Level = "easy" if random.random() < _EPSILON else "medium"
    return game.best_move(level, seed=random.getrandbits(32)).move


@cache
def positions(board: str) -> list[Position]:
    """Every unfinished position of some games, so each phase weighs what it does in play."""
    random = Random(board)
    found = []
    for _ in range(_GAMES_PER_BOARD):
        game = BOARDS[board].start()
        while not game.result:
            found.append(Position(game.moves, game.position))
            game.push(epsilon_greedy_step(game, random))
    return found

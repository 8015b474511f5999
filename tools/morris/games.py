"""The record of a self-play game. A file of them has one JSON object a line."""

from pathlib import Path

import msgspec

from kmcore import Morris
from kmcore.morris.rules.board import Board
from kmcore.morris.values import BoardName


class SelfPlayGame(msgspec.Struct):
    """A game with the search's score before each step, and which steps were not its choice."""

    board: BoardName
    start: str
    steps: list[int]
    scores: list[int]
    explored: list[int]
    winner: int | None
    varied: dict[str, int] = {}  # gold's search parameters

    @property
    def gold_points(self) -> float:
        return 0.5 if self.winner is None else float(self.winner == 1)

    def last_board(self) -> Board:
        board = Morris(board=self.board, position=self.start)._board
        for step in self.steps:
            board.push(step)
        return board


def read_games(path: Path) -> list[SelfPlayGame]:
    return msgspec.json.Decoder(SelfPlayGame).decode_lines(path.read_bytes())


def write_games(path: Path, games: list[SelfPlayGame]) -> None:
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(msgspec.json.Encoder().encode_lines(games))
    unfinished.replace(path)

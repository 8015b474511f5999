"""The tablebase as the library and the server hold it."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kmcore.morris.rules.board import Board
from kmcore.morris.tablebase.errors import TablebaseError
from kmcore.morris.tablebase.probe.root import rate_steps
from kmcore.morris.tablebase.probe.wdl import Prober
from kmcore.morris.tablebase.storage.folder import open_tables
from kmcore.values import Outcome

if TYPE_CHECKING:
    from kmcore.game import Game

DEFAULT_CACHE_MB = 64
_MAX_CACHE_MB = 1 << 20

_log = logging.getLogger("kmcore")


class Tablebase:
    """The folder that `python -m kmcore.morris.tablebase` writes. Threads may share it.

    A folder that is not whole raises `TablebaseError`. Damage inside a file is found when that
    part is read: a warning is then logged, and the tablebase answers nothing more.
    """

    def __init__(self, folder: str | os.PathLike[str], cache_mb: float = DEFAULT_CACHE_MB) -> None:
        if not 0 <= cache_mb <= _MAX_CACHE_MB:
            raise ValueError(f"cache_mb must be 0 to {_MAX_CACHE_MB}, not {cache_mb}")
        self._folder = Path(os.path.expanduser(folder))  # noqa: PTH111 (Path's may raise)
        try:
            self._prober = Prober(open_tables(self._folder), int(cache_mb * 2**20))
        except TablebaseError as error:
            raise TablebaseError(self._describe(error)) from error
        self._damage: dict[str, TablebaseError] = {}

    def __repr__(self) -> str:
        return f"<Tablebase {self._folder}>"

    @property
    def pieces(self) -> int:
        """The most that a side has, on the board and in hand, in a position of the tables."""
        return self._prober.pieces

    @property
    def damaged(self) -> bool:
        """Whether a probe has met damage."""
        return bool(self._damage)

    def probe(self, game: Game[Any]) -> Outcome | None:
        """The outcome for the player to move. None if it is not known, or the game is over."""
        if self._covers(game) and not game.result:
            board = game.copy()._board
            assert isinstance(board, Board)
            with self._probing() as prober:
                if rated := rate_steps(prober, board):
                    return rated[0].rating.outcome
        return None

    def _covers(self, game: Game[Any]) -> bool:
        board = game._board
        return not self.damaged and isinstance(board, Board) and self._prober.covers(board)

    @contextmanager
    def _probing(self) -> Iterator[Prober]:
        """Damage ends the block early, and the caller goes on after it without an answer."""
        try:
            yield self._prober
        except TablebaseError as error:
            if self._damage.setdefault("first", error) is error:  # atomic, so one thread warns
                _log.warning("%s. Hard will search alone.", self._describe(error))

    def _describe(self, error: TablebaseError) -> str:
        return f"The tablebase in {self._folder} can't be used: {error}"

"""Runs the search with the right table, weights and settings."""

import threading

from kmcore.budget import Budget
from kmcore.morris.board import Board
from kmcore.morris.search import Analysis, Searcher
from kmcore.morris.settings import SETTINGS
from kmcore.morris.values import BoardName
from kmcore.morris.weights import judge_for

TABLE_BITS = 24  # 16 MiB for each thread that searches

_JUDGES = {name: judge_for(name) for name in SETTINGS}  # now, so that no search is late for it
_this_thread = threading.local()


def analyse(
    name: BoardName, board: Board, budget: Budget, top: int = 1, extra: int | None = None
) -> Analysis:
    if not hasattr(_this_thread, "searcher"):
        _this_thread.searcher = Searcher(TABLE_BITS)
    searcher: Searcher = _this_thread.searcher
    return searcher.analyse(board, _JUDGES[name], SETTINGS[name], budget, top, extra)

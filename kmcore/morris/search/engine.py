"""The hard level's entry point: a searcher for each thread, with a board's networks and params."""

import threading
from collections.abc import Iterable

from kmcore.budget import Budget
from kmcore.morris.rules.board import Board
from kmcore.morris.search.networks import networks_for
from kmcore.morris.search.params import PARAMS
from kmcore.morris.search.searcher import Analysis, Searcher
from kmcore.morris.values import BoardName

TT_BITS = 24  # a transposition table of 16 MiB for each thread that searches

_NETWORKS = {name: networks_for(name) for name in PARAMS}  # at import, off every search's clock
_this_thread = threading.local()


def analyse(
    name: BoardName,
    board: Board,
    budget: Budget,
    top: int = 1,
    among: Iterable[int] | None = None,
    excluded: int | None = None,
    noise: int = 0,
    greed: int = 0,
) -> Analysis:
    if not hasattr(_this_thread, "searcher"):
        _this_thread.searcher = Searcher(TT_BITS)
    searcher: Searcher = _this_thread.searcher
    networks, params = _NETWORKS[name], PARAMS[name]
    return searcher.analyse(board, networks, params, budget, top, among, excluded, noise, greed)

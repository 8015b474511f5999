"""Plays games against itself, and labels every move of their quiet positions.

Labels are exact where the book or a short proof gives them. Earlier ones are the heuristic search's
margins, corrected by TD(λ) toward what the rest of the game showed.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from kmcore.budget import Budget
from kmcore.dots.eval.parameters import Network
from kmcore.dots.rules.board import Board
from kmcore.dots.rules.captures import boxes_sacrificed, capturing_steps
from kmcore.dots.search.analysis import BOOK, is_in_book
from kmcore.dots.search.dispatch import open_kernel
from kmcore.dots.search.exact import ExactSearch
from kmcore.dots.search.heuristic import HeuristicSearch
from kmcore.dots.search.proof_size import expected_nodes
from tools.dots.samples import Graph, Sample

_FOREVER_MS = 3_600_000
# Games by size of board. One on 7 by 7 costs as much as ten on 5 by 5.
_SIZES = {(4, 4): 30, (5, 5): 50, (3, 5): 2, (4, 5): 4, (3, 7): 2, (5, 6): 3, (6, 6): 4, (7, 7): 2}
_DRAWN_BORDERS = 0.06  # the share of games that begin with some or all of the border drawn
_RANDOM_OPENING = 0.3  # at most this share of the edges
_EXPLORATION = 0.2  # the standard deviation of the noise on moves' margins, in boxes
_RANDOM_MOVES = 0.06
_LATE_JOINTS = 3  # positions with no more are solved at once in play, so few are kept
_LATE_SHARE = 0.3
_ALL_MOVES = 5  # solving every move costs about so many times as much as solving the best


class Effort(NamedTuple):
    playouts: int  # after one for each move; with 0, only exact labels are kept
    proof_nodes: int  # for all the moves of a position
    td_lambda: float


class _Turn(NamedTuple):
    sample: Sample
    is_exact: bool
    sign: int  # 1 for the first player, and -1 for the second
    lead: int
    played: int  # an arc


def play_games(network: Network, effort: Effort, rng: Generator) -> Iterator[Sample]:
    """The samples of endless games."""
    while True:
        turns = list(_play(_opening(rng), network, effort, rng))
        turns = [turn for turn in turns if turn.is_exact or effort.playouts]
        for sample in _with_returns(turns, effort.td_lambda):
            if sample.graph.joints > _LATE_JOINTS or rng.random() < _LATE_SHARE:
                yield sample


def _opening(rng: Generator) -> Board:
    shares = np.array(list(_SIZES.values()))
    rows, cols = list(_SIZES)[rng.choice(len(shares), p=shares / shares.sum())]
    board = Board(rows, cols)
    edges = rng.permutation(board.legal_steps()).tolist()
    count = round(len(edges) * _RANDOM_OPENING * rng.random())
    if rng.random() < _DRAWN_BORDERS:
        border = [int(arc["edge"]) for arc in Graph.of(board).arcs if arc["ends"][1] >= rows * cols]
        edges, count = sorted(border), len(border) // int(rng.integers(1, 3))
    for edge in edges[:count]:
        if not boxes_sacrificed(board, edge):
            board.push(edge)
    return board


def _play(board: Board, network: Network, effort: Effort, rng: Generator) -> Iterator[_Turn]:
    while board.free:
        if capturing_steps(board):
            search = HeuristicSearch(board, open_kernel(board, Budget(0), network=network))
            board.push(search.rank(board.legal_steps(), 1)[0])
            continue
        graph = Graph.of(board)
        edges = graph.arcs["edge"].tolist()
        exact = _solve(board, graph, edges, network, effort)
        sample = exact or _estimate(board, graph, edges, network, effort)
        noise = _EXPLORATION if rng.random() > _RANDOM_MOVES else 10 * _EXPLORATION
        played = int(rng.normal(sample.move_margins, noise).argmax())
        yield _Turn(sample, exact is not None, 3 - 2 * board.turn, board.lead, played)
        if graph.joints <= 1:
            return
        board.push(edges[played])


def _solve(
    board: Board, graph: Graph, edges: list[int], network: Network, effort: Effort
) -> Sample | None:
    budget = Budget(_FOREVER_MS, effort.proof_nodes)
    search = ExactSearch(board, open_kernel(board, budget, network=network), BOOK)
    if not is_in_book(board) and _ALL_MOVES * expected_nodes(board) > effort.proof_nodes:
        return None
    margins: list[float] = []
    for edge in edges:
        if (value := search.step_value(edge)) is None:
            return None
        margins.append(2 * value - board.open_boxes.bit_count())
    return Sample(graph, max(margins), margins)


def _estimate(
    board: Board, graph: Graph, edges: list[int], network: Network, effort: Effort
) -> Sample:
    budget = Budget(_FOREVER_MS)
    search = HeuristicSearch(board, open_kernel(board, budget, network=network))
    search.rank(edges, len(edges), playouts=len(edges) if effort.playouts else 0)
    best = search.rank(edges, 1, playouts=effort.playouts)[0]
    return Sample(graph, search.margin(best), [search.margin(edge) for edge in edges])


def _with_returns(turns: list[_Turn], td_lambda: float) -> Iterator[Sample]:
    """Each estimate moves by the surprise that followed its move, even an exploratory one."""
    final_margin = None  # the first player's, as the next turn saw it
    for (graph, margin, move_margins), is_exact, sign, lead, played in reversed(turns):
        if final_margin is not None and not is_exact:
            surprise = sign * final_margin - lead - move_margins[played]
            margin += td_lambda * surprise
            move_margins[played] += td_lambda * surprise
        final_margin = sign * (lead + margin)
        yield Sample(graph, margin, move_margins)

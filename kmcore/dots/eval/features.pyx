"""The network's input, for the trainer."""

from libc.stdint cimport int16_t

from kmcore.dots.eval.graph cimport GROUND, Arc, Graph, build_graph
from kmcore.dots.rules.bitboard cimport valences_of
from kmcore.dots.rules.board cimport Board

GROUND_NODE = GROUND


def encode_graph(Board board not None):
    """A quiet position's joint count and parity, and as int16 its arcs and its global features."""
    if valences_of(&board.grid, board.position.free).capturable:
        raise ValueError("a box can be captured")
    cdef Graph graph
    build_graph(&board.grid, board.position.free, &graph)
    return (
        graph.joint_count,
        graph.parity,
        (<const char*>graph.arcs)[:graph.arc_count * sizeof(Arc)],
        (<const char*>graph.global_features)[:graph.global_count * sizeof(int16_t)],
    )

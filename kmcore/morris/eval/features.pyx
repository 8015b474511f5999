"""Exposes the evaluation's inputs to the trainer and to tests."""

from libc.stdint cimport uint8_t

from kmcore.morris.eval.extract cimport extract_features, stage_of
from kmcore.morris.eval.threats cimport ThreatInfo, compute_threat_info
from kmcore.morris.rules.bitboard cimport contains
from kmcore.morris.rules.board cimport Board
from kmcore.morris.rules.position cimport Side
from kmcore.morris.rules.tables cimport MAX_NODES

# Stages of one bucket share the hidden layer's matrix.
BUCKET_OF_STAGE = (0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 3, 3, 4, 5, 5, 6)


def inputs_of(Board board not None):
    """As bytes: the stage, the counts of the side to move, the enemy's, and a digit for each node,
    which is 1 for the side to move and 2 for the enemy.
    """
    cdef const Side* us = &board.pos.sides[board.pos.side_to_move]
    cdef const Side* them = &board.pos.sides[1 - board.pos.side_to_move]
    cdef uint8_t[1 + 2 * FEATURES + MAX_NODES] inputs
    cdef uint8_t* digits = &inputs[1 + 2 * FEATURES]
    cdef Count[2 * FEATURES] counts
    cdef ThreatInfo info
    cdef int index
    compute_threat_info(board.tables, board.pos, &info)
    extract_features(board.tables, board.pos, &info, counts)
    inputs[0] = stage_of(board.pos)
    for index in range(2 * FEATURES):
        inputs[1 + index] = counts[index]
    for index in range(board.tables.node_count):
        digits[index] = contains(us.pieces, index) + 2 * contains(them.pieces, index)
    return inputs[: 1 + 2 * FEATURES + board.tables.node_count]

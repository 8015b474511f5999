"""What a quiet step gains in position, for hints to name where it has no tactical effect."""

from kmcore.morris.eval.threats cimport Threats, find_threats
from kmcore.morris.rules.bitboard cimport Bitboard, contains
from kmcore.morris.rules.board cimport Board
from kmcore.morris.rules.movegen cimport apply_step, is_legal
from kmcore.morris.rules.position cimport FLYING, Position, mobility
from kmcore.morris.rules.step cimport HAND, STEP_CODES, Step, origin_of, target_of


cpdef enum Gain:
    NOTHING
    JUNCTION
    RESTRICTION
    SPOILT_LINE
    MOBILITY

cdef enum:
    PLAIN_PLACEMENT = 2  # the slides that any piece has on an empty board


def chief_gain(Board board not None, Step step):
    """Of a legal placement, slide or flight."""
    if not (step < STEP_CODES and is_legal(board.tables, board.pos, step)):
        raise ValueError(f"step {step} is not legal")
    cdef const Position* pos = board.pos
    cdef Position after = pos[0]
    cdef Threats theirs
    cdef int us = pos.side_to_move, them = 1 - us, origin = origin_of(step)
    cdef Bitboard junctions = board.tables.crossings | board.tables.cube_edges
    apply_step(board.tables, &after, step)
    find_threats(board.tables, &pos.sides[them], &pos.sides[us], &theirs)
    if contains(junctions, target_of(step)) and (origin >= HAND or not contains(junctions, origin)):
        return JUNCTION
    if slides_gained(pos, &after, them) < 0:
        return RESTRICTION
    if contains(theirs.potential_twos, target_of(step)):
        return SPOILT_LINE
    if slides_gained(pos, &after, us) > (PLAIN_PLACEMENT if origin == HAND else 0):
        return MOBILITY
    return NOTHING


cdef int slides_gained(const Position* before, const Position* after, int player) noexcept:
    """They are nothing to a side that flies."""
    if after.sides[player].phase == FLYING:
        return 0
    return mobility(after, &after.sides[player]) - mobility(before, &before.sides[player])

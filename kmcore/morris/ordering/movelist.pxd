"""A scored move list. Cutoffs come so early that selecting the next best beats sorting."""

from libc.stdint cimport UINT32_MAX, uint32_t
from libc.string cimport memset

from kmcore.morris.rules.simd cimport min_distance
from kmcore.morris.rules.step cimport MAX_STEPS, Step

# The score above the step's code, so that no two are equal and the greater is the better.
ctypedef uint32_t ScoredStep

cdef enum:
    END_OF_LIST = 0
    STEP_BITS = 16
    SCAN_WIDTH = 16  # the entries that `min_distance` compares at once

    MIN_SCORE = -8000
    # Forcing steps, which close or block a mill, score at least this. All others are quiet.
    FORCING_SCORE = 4000
    BLOCK_BONUS = 2 * FORCING_SCORE
    MILL_BONUS = BLOCK_BONUS + 320
    SQUARE_BONUS = BLOCK_BONUS  # on top of either, and twice for a face


cdef struct MoveList:
    int count
    ScoredStep last_picked
    ScoredStep[MAX_STEPS + SCAN_WIDTH] entries


cdef inline ScoredStep with_score(Step step, int score) noexcept nogil:
    return <uint32_t>(score - MIN_SCORE) << STEP_BITS | step


cdef inline Step step_of(ScoredStep scored) noexcept nogil:
    return <Step>scored


cdef inline int score_of(ScoredStep scored) noexcept nogil:
    return <int>(scored >> STEP_BITS) + MIN_SCORE


cdef inline bint is_forcing(ScoredStep scored) noexcept nogil:
    return scored >= with_score(0, FORCING_SCORE)


cdef inline void finish_list(MoveList* moves, ScoredStep* end) noexcept nogil:
    moves.count, moves.last_picked = end - &moves.entries[0], UINT32_MAX
    memset(end, END_OF_LIST, SCAN_WIDTH * sizeof(ScoredStep))


cdef inline ScoredStep pick_best(MoveList* moves) noexcept nogil:
    """The best entry that is not yet picked, or END_OF_LIST. The list is never reordered.

    That entry is the nearest below the last one picked. The unsigned distance to any above it
    wraps round, and so is greater even than the distance to END_OF_LIST.
    """
    cdef const ScoredStep* block = moves.entries
    cdef uint32_t top = moves.last_picked - 1, nearest = min(top, min_distance(top, block))
    while block + SCAN_WIDTH < moves.entries + moves.count:
        block += SCAN_WIDTH
        nearest = min(nearest, min_distance(top, block))
    moves.last_picked = top - nearest
    return moves.last_picked

"""A list of steps that gives them out by falling guess. A cut-off comes so early that sorting
would not pay.
"""

from libc.stdint cimport UINT32_MAX, uint32_t
from libc.string cimport memset

from kmcore.morris.rows cimport least_distance
from kmcore.morris.steps cimport MAX_STEPS, Step

# A step's guess above its number, so that no two are equal and the greater is the better.
ctypedef uint32_t Candidate

cdef enum:
    NO_CANDIDATE = 0
    STEP_BITS = 16
    BLOCK = 16  # candidates are compared this many at a time

    GUESS_LIMIT = 1500  # for the look of either end of a step
    LOWEST_GUESS = -8000
    # Only a step that closes or blocks a mill is guessed this high.
    FORCING = 4000
    BLOCKING_BONUS = 2 * FORCING
    CLOSING_BONUS = BLOCKING_BONUS + 1000
    BIG_BONUS = BLOCKING_BONUS  # on top of either, for a square, and twice for a face


cdef struct Candidates:
    int count
    Candidate last  # the one given out last
    Candidate[MAX_STEPS + BLOCK] listed


cdef inline Candidate candidate_of(Step step, int guess) noexcept nogil:
    return <uint32_t>(guess - LOWEST_GUESS) << STEP_BITS | step


cdef inline Step step_of(Candidate candidate) noexcept nogil:
    return <Step>candidate


cdef inline int guess_of(Candidate candidate) noexcept nogil:
    return <int>(candidate >> STEP_BITS) + LOWEST_GUESS


cdef inline bint is_forcing(Candidate candidate) noexcept nogil:
    return candidate >= candidate_of(0, FORCING)


cdef inline void close_list(Candidates* candidates, Candidate* end) noexcept nogil:
    candidates.count, candidates.last = end - &candidates.listed[0], UINT32_MAX
    memset(end, NO_CANDIDATE, BLOCK * sizeof(Candidate))


cdef inline Candidate take_best(Candidates* candidates) noexcept nogil:
    """The best that is not yet taken, or NO_CANDIDATE.

    That is the nearest below the last. The distance to one above it wraps round, and so is even
    greater than that to the NO_CANDIDATE after the list.
    """
    cdef const Candidate* block = candidates.listed
    cdef uint32_t top = candidates.last - 1, nearest = min(top, least_distance(top, block))
    while block + BLOCK < candidates.listed + candidates.count:
        block += BLOCK
        nearest = min(nearest, least_distance(top, block))
    candidates.last = top - nearest
    return candidates.last

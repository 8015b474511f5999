"""What single steps achieve, found by comparing both sides' threats before and after."""

from kmcore.morris.board cimport Board
from kmcore.morris.position cimport Position
from kmcore.morris.rules cimport SQUARE_CAPTURES, Tables
from kmcore.morris.sets cimport several, size
from kmcore.morris.steps cimport (
    CAPTURE,
    Step,
    captures_earned,
    has_won,
    holds_face,
    is_blocked,
    make_step,
    origin_of,
    target_of,
)
from kmcore.morris.threats cimport Threats, find_threats


cpdef enum Effect:
    # From the least to the most urgent, so that the greater sum of effects is the better step.
    BUILDS = 1 << 0
    BLOCKS_FORK = 1 << 1
    THREATENS_MILL = 1 << 2
    FORKS = 1 << 3
    THREATENS_SQUARE = 1 << 4
    THREATENS_KO = 1 << 5
    CONCEDES_NOTHING = 1 << 6
    BLOCKS_MILL = 1 << 7
    STOPS_SQUARE = 1 << 8
    CLOSES_MILL = 1 << 9
    CLOSES_SQUARE = 1 << 10
    STOPS_KO = 1 << 11
    WINS = 1 << 12
    KO = 1 << 13


cdef int attack(const Threats* before, const Threats* after) noexcept:
    cdef bint new_mill = after.mills & ~before.mills != 0
    return (
        BUILDS * (size(after.open_twos) > size(before.open_twos))
        | THREATENS_MILL * new_mill
        | FORKS * (new_mill and several(after.mills))
        | THREATENS_SQUARE * (after.squares & ~before.squares != 0)
        | THREATENS_KO * (after.kos & ~before.kos != 0)
    )


cdef int defence(const Threats* before, const Threats* after) noexcept:
    return (
        BLOCKS_FORK * (before.forks & ~after.forks != 0)
        | CONCEDES_NOTHING * (after.mills & ~before.mills == 0)
        | BLOCKS_MILL * (before.mills & ~after.mills != 0)
        | STOPS_SQUARE * (before.squares & ~after.squares != 0)
        | STOPS_KO * (before.kos & ~after.kos != 0)
    )


cdef int gain(const Tables* tables, const Position* after, int mover, Step step) noexcept:
    cdef int earned = 0
    if origin_of(step) != CAPTURE:
        earned = captures_earned(tables, &after.armies[mover], target_of(step))
    return (
        CLOSES_MILL * (earned > 0)
        | CLOSES_SQUARE * (earned == SQUARE_CAPTURES)
        | WINS * (has_won(tables, after, mover) or is_blocked(tables, after))
        | KO * holds_face(&after.armies[mover])
    )


def effects_of_steps(Board board not None):
    """Each legal step, with the sum of its effects."""
    cdef const Tables* tables = board.tables
    cdef int mover = board.now.mover
    cdef Threats ours, theirs, ours_after, theirs_after
    cdef Position after
    cdef Step step
    find_threats(tables, board.now, mover, &ours)
    find_threats(tables, board.now, 1 - mover, &theirs)
    effects = {}
    for step in board.legal_steps():
        after = board.now[0]
        make_step(tables, &after, step)
        find_threats(tables, &after, mover, &ours_after)
        find_threats(tables, &after, 1 - mover, &theirs_after)
        effects[step] = (
            gain(tables, &after, mover, step)
            | attack(&ours, &ours_after)
            | defence(&theirs, &theirs_after)
        )
    return effects

"""Works out the cues of cues.pxd from a node's look, and shows them to the tuner."""

from array import array

from kmcore.morris.board cimport Board
from kmcore.morris.looks cimport CORNER, VIEWS, empty_look
from kmcore.morris.sets cimport has
from kmcore.morris.steps cimport HAND, Step, origin_of, target_of
from kmcore.morris.threats cimport make_survey

cdef enum:  # what stands on a node
    FREE
    OWN
    FOE
    OWN_TWO = 2  # the pattern


cdef struct Mill:  # as one of its nodes sees it
    int pattern
    int neighbour_count
    int[2] partners


cdef int unordered(int one, int other) noexcept:
    return max(one, other) * (max(one, other) + 1) // 2 + min(one, other)


cdef int kind_of(int look) noexcept:
    cdef int kind = KINDS - 1
    while empty_look(kind) > look:
        kind -= 1
    return kind


cdef int read_look(int look, int mover, Mill* mills) noexcept:
    """Fill in the node's mills, and return their number."""
    cdef int kind = kind_of(look), digits = look - empty_look(kind)
    cdef int index, side, digit, count = 3 if kind >= CORNER else 2
    for index in range(count):
        for side in range(2):
            digit = digits % VIEWS // 3 if side else digits % 3
            mills[index].partners[side] = FREE if not digit else OWN if digit == mover + 1 else FOE
        mills[index].pattern = unordered(mills[index].partners[0], mills[index].partners[1])
        mills[index].neighbour_count = 2 if index < kind % <int>CORNER else 1
        digits //= VIEWS
    return count


cdef void count_look_cues(int look, int mover, signed char* counts) noexcept:
    cdef Mill[3] mills
    cdef int one, other, side, pattern, count = read_look(look, mover, mills)
    for one in range(count):
        pattern = mills[one].pattern
        counts[WITH_KIND + kind_of(look) * PATTERNS + pattern] += 1
        for other in range(one):
            counts[WITH_PATTERN + unordered(pattern, mills[other].pattern)] += 1
        for other in range(count):
            for side in range(mills[other].neighbour_count if other != one else 0):
                counts[WITH_NEIGHBOUR + 3 * pattern + mills[other].partners[side]] += 1


cdef bint closes_mill(int look, int mover) noexcept:
    cdef Mill[3] mills
    cdef int index
    for index in range(read_look(look, mover, mills)):
        if mills[index].pattern == OWN_TWO:
            return True
    return False


cdef void count_cues(
    const Nodes* marks, int node, int look, int mover, signed char* counts
) noexcept:
    cdef int mark
    count_look_cues(look, mover, counts)
    for mark in range(MARKS):
        counts[MARKED + mark] = has(marks[mark], node)


def cues_of(Board board not None, steps):
    """The situation, and for each of `steps` in turn the cues of its target and of its origin."""
    cdef const Position* position = board.now
    cdef Survey survey
    cdef Nodes[MARKS] marks
    cdef Step step
    cdef int index, origin, target, look, mover = position.mover
    if not steps or not set(steps) <= set(board.legal_steps()):
        raise ValueError("steps must be legal, and at least one")
    counts = array("b", bytes(len(steps) * 2 * CUES))
    cdef signed char[::1] view = counts
    make_survey(board.tables, position, &survey)
    find_marks(board.tables, position, &survey, marks)
    for index, step in enumerate(steps):
        origin, target = origin_of(step), target_of(step)
        look = position.looks[target]
        if origin < HAND:
            look -= board.tables.places[origin][target] << mover
            count_cues(marks, origin, position.looks[origin], mover, &view[(2 * index + 1) * CUES])
        count_cues(marks, target, look, mover, &view[2 * index * CUES])
    return situation_of(board.tables, position, &survey), counts.tobytes()

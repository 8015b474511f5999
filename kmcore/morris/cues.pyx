"""Shows the cues of cues.pxd to the tuner."""

from array import array

from kmcore.morris.board cimport Board
from kmcore.morris.position cimport NO_PATTERN
from kmcore.morris.rules cimport AXES
from kmcore.morris.sets cimport has
from kmcore.morris.steps cimport HAND, Step, origin_of, target_of
from kmcore.morris.threats cimport make_survey


cdef void count_cues(
    Board board, const Nodes* marks, int node, int shared_mill, signed char* counts
) noexcept:
    cdef int axis, mill, pattern, mark
    for axis in range(AXES):
        mill = board.tables.nodes[node].mill_along[axis]
        pattern = board.now.patterns[mill]
        if mill != shared_mill and pattern != NO_PATTERN:
            counts[pattern % 4 * 4 + pattern // 4 if board.now.mover else pattern] += 1
    for mark in range(2 * MARKS):
        counts[PATTERNS + mark] = has(marks[mark], node)


def cues_of(Board board not None, steps):
    """The situation, and for each of `steps` in turn the cues of its target and of its origin."""
    cdef Survey survey
    cdef Nodes[2 * MARKS] marks
    cdef Step step
    cdef int index, origin, shared_mill
    if not steps or not set(steps) <= set(board.legal_steps()):
        raise ValueError("steps must be legal, and at least one")
    counts = array("b", bytes(len(steps) * 2 * CUES))
    cdef signed char[::1] view = counts
    make_survey(board.tables, board.now, &survey)
    find_marks(board.tables, board.now, &survey, marks)
    for index, step in enumerate(steps):
        origin = origin_of(step)
        shared_mill = board.tables.shared_mill[origin][target_of(step)]
        count_cues(board, marks, target_of(step), shared_mill, &view[2 * index * CUES])
        if origin < HAND:
            count_cues(board, marks, origin, shared_mill, &view[(2 * index + 1) * CUES])
    return situation_of(board.now, &survey), counts.tobytes()

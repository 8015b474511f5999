"""Guesses how good a step is without making it, from cues at its target and its origin.

The weights are fitted to the search's own choices, so a guess is a log-probability in hundredths.
"""

from libc.stdint cimport int16_t

from kmcore.morris.counting cimport promising_squares
from kmcore.morris.position cimport PATTERNS, PLACING, SLIDING, Position
from kmcore.morris.rules cimport SQUARE_BITS, Tables
from kmcore.morris.sets cimport Nodes, Set, pop_first
from kmcore.morris.threats cimport Survey, Threats

cpdef enum Situation:
    # The mover places, or slides or flies against an enemy who slides or flies.
    PLACE
    SL_SL
    SL_FL
    FL_SL
    FL_FL
    # The same, for a capture.
    X_PLACE
    X_SL_SL
    X_SL_FL
    X_FL_SL
    X_FL_FL

cpdef enum Mark:  # sets of nodes; each is a cue for either player
    THREAT  # where a mill can be closed, and the pieces that wait for it
    BIG_THREAT  # the same for a square or a face
    FORK_OR_CLOSER  # a fork's node, or a piece that can slide into a mill
    APPROACH  # beside the gap of an open two
    PINNED  # a blocker with a third piece waiting beside it
    GUARDED_MILL  # in a closed mill, with an enemy beside it
    PROMISING_SQUARE
    CROSSING_OR_MOBILE  # for the mover, a crossing; for the enemy, a node with a free neighbour

cdef enum:
    SITUATIONS = 10
    MARKS = 8
    # A node's cues: a count for each pattern of its mills (the mover's pieces plus four times
    # the enemy's), then the mover's marks, then the enemy's.
    CUES = PATTERNS + 2 * MARKS


cdef struct CueWeights:
    int16_t[2][PATTERNS] patterns  # by mover, since Position.patterns are from player 0's side
    int16_t[2 * MARKS] marks


cdef struct Policy:
    CueWeights target
    CueWeights origin


cdef inline int situation_of(const Position* position, const Survey* survey) noexcept nogil:
    cdef int own = survey.threats[position.mover].gait
    cdef int enemy = survey.threats[1 - position.mover].gait
    cdef int moving = 0 if own == PLACING else 1 + 2 * (own != SLIDING) + (enemy > SLIDING)
    return moving + (<int>X_PLACE if position.owed else 0)


cdef inline void find_marks(
    const Tables* tables, const Position* position, const Survey* survey, Nodes* marks
) noexcept nogil:
    _mark_for(tables, position, survey, position.mover, marks)
    _mark_for(tables, position, survey, 1 - position.mover, marks + MARKS)
    marks[<int>CROSSING_OR_MOBILE] = tables.crossings
    marks[MARKS + <int>CROSSING_OR_MOBILE] = survey.near_free


cdef inline void _mark_for(
    const Tables* tables, const Position* position, const Survey* survey, int player, Nodes* marks
) noexcept nogil:
    cdef const Threats* own = &survey.threats[player]
    cdef Nodes group, big = own.kos, promising = 0
    cdef Set squares = promising_squares(tables, &position.armies[player])
    while squares:
        group = tables.squares[pop_first(&squares) // SQUARE_BITS]
        promising |= group
        big |= group if group & own.squares else 0
    if own.kos:
        big |= _faces_through(tables, own.kos)
    marks[<int>THREAT] = own.threatened
    marks[<int>BIG_THREAT] = big
    marks[<int>FORK_OR_CLOSER] = own.forks | own.closers
    marks[<int>APPROACH] = own.approaches
    marks[<int>PINNED] = own.pinned
    marks[<int>GUARDED_MILL] = position.armies[player].milled & survey.near[1 - player]
    marks[<int>PROMISING_SQUARE] = promising


cdef inline Nodes _faces_through(const Tables* tables, Nodes nodes) noexcept nogil:
    cdef Nodes found = 0
    cdef int face
    for face in range(tables.face_count):
        found |= tables.faces[face] if tables.faces[face] & nodes else 0
    return found


cdef inline void weigh_marks(
    const Nodes* marks, const CueWeights* weights, Nodes nodes, int16_t* values
) noexcept nogil:
    """Add the weight of its marks to the value of each of `nodes`."""
    cdef Nodes left
    cdef int mark
    for mark in range(2 * MARKS):
        left = marks[mark] & nodes if weights.marks[mark] else 0
        while left:
            values[pop_first(&left)] += weights.marks[mark]


cdef inline int weigh_patterns(
    const Tables* tables, const Position* position, const CueWeights* weights, int node
) noexcept nogil:
    cdef const int16_t* by_pattern = weights.patterns[position.mover]
    return (
        by_pattern[position.patterns[tables.nodes[node].mill_along[0]]]
        + by_pattern[position.patterns[tables.nodes[node].mill_along[1]]]
        + by_pattern[position.patterns[tables.nodes[node].mill_along[2]]]
    )


cdef inline int weigh_shared_mill(
    const Tables* tables, const Position* position, const Policy* policy, int origin, int target
) noexcept nogil:
    """What to take off again for a step within one mill, which leaves its pattern as it was."""
    cdef int pattern = position.patterns[tables.shared_mill[origin][target]]
    return (
        policy.target.patterns[position.mover][pattern]
        + policy.origin.patterns[position.mover][pattern]
    )

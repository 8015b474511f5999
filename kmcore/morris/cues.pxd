"""Guesses how good a step is without making it, from cues at its target and its origin.

The weights are fitted to the search's own choices, so a guess is a log-probability in hundredths.
Most cues follow from a node's look, and are summed beforehand for every look. The rest are marks.
"""

from libc.stdint cimport int16_t

from kmcore.morris.counting cimport LATE_SHARE
from kmcore.morris.looks cimport KINDS, LOOKS
from kmcore.morris.position cimport PLACING, SLIDING, Army, Position
from kmcore.morris.rules cimport SQUARE_BITS, Node, Tables
from kmcore.morris.sets cimport WIDE, Nodes, Set, pop_first
from kmcore.morris.threats cimport Survey, Threats, promising_squares

cpdef enum Situation:
    # The mover places, or slides or flies against an enemy who slides or flies.
    PLACE
    LATE
    SL_SL
    SL_FL
    FL_SL
    FL_FL
    # The same, for a capture.
    X_PLACE
    X_LATE
    X_SL_SL
    X_SL_FL
    X_FL_SL
    X_FL_FL

cpdef enum Mark:  # sets of nodes
    OWN_APPROACH  # beside the gap of an open two
    OWN_THREAT  # the pieces that wait to close a mill
    FOE_THREAT
    # The rest are for the cube alone.
    FOE_APPROACH
    OWN_BIG_THREAT  # a square or a face that can be completed
    FOE_BIG_THREAT
    OWN_PROMISING_SQUARE
    FOE_PROMISING_SQUARE

cdef enum:
    SITUATIONS = 12
    MARKS = 8
    # A mill's pattern is what stands on a node's two partners there, in either order.
    PATTERNS = 6
    # Where each run of cues starts. They count a node's mills by their pattern together with:
    WITH_KIND = 0  # the node's kind
    WITH_PATTERN = WITH_KIND + KINDS * PATTERNS  # the pattern of each other mill
    WITH_NEIGHBOUR = WITH_PATTERN + PATTERNS * (PATTERNS + 1) // 2  # each neighbour outside it
    MARKED = WITH_NEIGHBOUR + 3 * PATTERNS
    CUES = MARKED + MARKS


cdef extern from "morris/shape.h":
    enum:
        MARKS_FOUND "KM_MARKS"  # how many of them this module looks for


cdef struct CueWeights:
    int16_t[MARKS] marks
    int16_t[2][LOOKS] looks  # for either mover


cdef struct Policy:
    CueWeights target
    CueWeights origin


cdef void count_look_cues(int look, int mover, signed char* counts) noexcept
cdef bint closes_mill(int look, int mover) noexcept


cdef inline int situation_of(
    const Tables* tables, const Position* position, const Survey* survey
) noexcept nogil:
    cdef int moving = <int>SL_SL + 2 * (survey.own.gait > SLIDING) + (survey.enemy.gait > SLIDING)
    cdef bint late
    if survey.own.gait == PLACING:
        late = position.armies[position.mover].in_hand * LATE_SHARE <= tables.pieces
        moving = LATE if late else PLACE
    return moving + (<int>X_PLACE if position.owed else 0)


cdef inline void find_marks(
    const Tables* tables, const Position* position, const Survey* survey, Nodes* marks
) noexcept nogil:
    cdef const Army* army = &position.armies[position.mover]
    cdef const Army* enemy = &position.armies[1 - position.mover]
    marks[<int>OWN_APPROACH] = survey.own.approaches
    marks[<int>OWN_THREAT] = _waiting(tables, army, &survey.own)
    marks[<int>FOE_THREAT] = _waiting(tables, enemy, &survey.enemy) if position.owed else 0
    if WIDE:
        marks[<int>FOE_APPROACH] = survey.enemy.approaches
        marks[<int>OWN_PROMISING_SQUARE] = _promising(tables, army)
        marks[<int>FOE_PROMISING_SQUARE] = _promising(tables, enemy)
        marks[<int>OWN_BIG_THREAT] = _big_threats(tables, &survey.own)
        marks[<int>FOE_BIG_THREAT] = _big_threats(tables, &survey.enemy)


cdef inline Nodes _waiting(
    const Tables* tables, const Army* army, const Threats* threats
) noexcept nogil:
    if threats.gait != SLIDING:
        return threats.paired
    cdef Nodes found = 0, gaps = threats.mills
    cdef const Node* gap
    while gaps:
        gap = &tables.nodes[pop_first(&gaps)]
        found |= gap.partners & threats.paired | gap.neighbours & army.pieces
    return found


cdef inline Nodes _promising(const Tables* tables, const Army* army) noexcept nogil:
    cdef Nodes found = 0
    cdef Set squares = promising_squares(tables, army)
    while squares:
        found |= tables.squares[pop_first(&squares) // SQUARE_BITS]
    return found


cdef inline Nodes _big_threats(const Tables* tables, const Threats* threats) noexcept nogil:
    cdef Nodes found = 0, gaps = threats.squares
    cdef Set squares
    cdef int face
    while gaps:
        squares = tables.nodes[pop_first(&gaps)].square_tally
        while squares:
            found |= tables.squares[pop_first(&squares) // SQUARE_BITS]
    for face in range(tables.face_count if threats.kos else 0):
        found |= tables.faces[face] if tables.faces[face] & threats.kos else 0
    return found


cdef inline void add_to_each(int16_t* values, Nodes nodes, int amount) noexcept nogil:
    while nodes:
        values[pop_first(&nodes)] += amount


cdef inline void weigh_marks(
    const Nodes* marks, const CueWeights* weights, Nodes nodes, int16_t* values
) noexcept nogil:
    """Add the weight of its marks to the value of each of `nodes`."""
    cdef int mark
    for mark in range(MARKS_FOUND):
        if weights.marks[mark]:
            add_to_each(values, marks[mark] & nodes, weights.marks[mark])

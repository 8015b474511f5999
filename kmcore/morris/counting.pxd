"""Counts the features of features.pxd."""

from kmcore.morris.features cimport FEATURES, Count, Feature, Stage
from kmcore.morris.position cimport Army, Position, count_slides, in_play
from kmcore.morris.rules cimport SQUARE_BITS, SQUARE_SIZE, Tables, beside
from kmcore.morris.sets cimport WIDE, Nodes, Set, pop_first, size
from kmcore.morris.threats cimport (
    Survey,
    Threats,
    holds_of_a_face,
    pieces_on_face,
    pieces_on_square,
    promising_squares,
)

cdef enum:
    FACE_PROGRESS_FROM = 16
    LATE_SHARE = 5  # the last fifth of the pieces are placed late


cdef struct Side:  # a position as one player sees it
    const Army* army
    const Army* enemy
    const Threats* own
    const Threats* theirs
    Nodes free
    Nodes near_free


cdef inline int stage_of(const Tables* tables, const Position* position) noexcept nogil:
    cdef const Army* army = &position.armies[position.mover]
    cdef const Army* enemy = &position.armies[1 - position.mover]
    cdef int in_hand = army.in_hand + enemy.in_hand
    if not in_hand:
        return <int>Stage.S_S + 3 * army.state + enemy.state
    if in_hand > tables.pieces:
        return Stage.EARLY
    return Stage.MID if (in_hand - 1) * LATE_SHARE > 2 * tables.pieces else Stage.LATE


cdef inline void count_features(
    const Tables* tables, const Position* position, const Survey* survey, Count* counts
) noexcept nogil:
    """Write those of the mover, followed by those of the enemy."""
    cdef const Army* army = &position.armies[position.mover]
    cdef const Army* enemy = &position.armies[1 - position.mover]
    cdef Side own = Side(army, enemy, &survey.own, &survey.enemy, survey.free, survey.near_free)
    cdef Side other = Side(enemy, army, &survey.enemy, &survey.own, survey.free, survey.near_free)
    _count_side(tables, position, &own, counts)
    _count_side(tables, position, &other, counts + FEATURES)


cdef inline void _count_side(
    const Tables* tables, const Position* position, const Side* side, Count* counts
) noexcept nogil:
    counts[<int>Feature.SLIDES] = count_slides(position, side.army)
    _count_basics(tables, side, counts)
    if WIDE:
        _count_riches(tables, in_play(side.army), in_play(side.enemy), counts)
        _count_details(tables, side, counts)
        _count_frame(tables, side, counts)
        _count_squares(tables, side, counts)
        counts[<int>Feature.FACE_PROGRESS] = _face_progress(tables, side)
        counts[<int>Feature.KO_THREATS] = side.own.kos != 0


cdef inline void _count_basics(
    const Tables* tables, const Side* side, Count* counts
) noexcept nogil:
    cdef const Threats* own = side.own
    cdef Nodes pieces = side.army.pieces, unguarded = ~side.theirs.near
    counts[<int>Feature.PIECES] = in_play(side.army) - tables.loses_below
    counts[<int>Feature.HAND_PIECES] = side.army.in_hand
    counts[<int>Feature.CROSSING_PIECES] = size(pieces & tables.crossings)
    counts[<int>Feature.MOBILE_PIECES] = size(pieces & side.near_free)
    counts[<int>Feature.MILLED_PIECES] = size(own.milled)
    counts[<int>Feature.OPENERS] = size(own.milled & side.near_free & unguarded)
    counts[<int>Feature.OPEN_TWOS] = size(own.gaps)
    counts[<int>Feature.BLOCKED_TWOS] = size(own.blockers)
    counts[<int>Feature.PINNED_BLOCKERS] = size(own.pinned)
    counts[<int>Feature.THREATS] = size(own.mills)
    counts[<int>Feature.UNGUARDED_TWOS] = size(own.gaps & unguarded)
    counts[<int>Feature.RUNNING_MILLS] = size(own.approaches & own.milled)
    counts[<int>Feature.APPROACHES] = size(own.approaches & side.free & own.near)
    counts[<int>Feature.BUILDERS] = size(own.builders)
    counts[<int>Feature.FORKS] = size(own.forks)


cdef inline void _count_riches(
    const Tables* tables, int own, int enemy, Count* counts
) noexcept nogil:
    counts[<int>Feature.SPARE_PIECES] = max(0, own - tables.flies_below)
    counts[<int>Feature.PIECES_PAST_24] = max(0, own - 24)
    counts[<int>Feature.PIECES_PAST_30] = max(0, own - 30)
    counts[<int>Feature.LEAD_PIECES] = max(0, own - enemy)


cdef inline void _count_details(
    const Tables* tables, const Side* side, Count* counts
) noexcept nogil:
    cdef const Threats* own = side.own
    cdef Nodes pinners = beside(tables, own.pinned if own.milled else 0)
    counts[<int>Feature.IDLE_PIECES] = size(side.army.pieces & ~(own.milled | own.paired))
    counts[<int>Feature.MOBILE_MILLED_PIECES] = size(own.milled & side.near_free)
    counts[<int>Feature.PAIRED_MILLED_PIECES] = size(own.milled & own.paired)
    counts[<int>Feature.ROOM] = size(side.free & own.near & ~side.theirs.near)
    counts[<int>Feature.CLOSABLE_TWOS] = size(own.closable)
    counts[<int>Feature.UNGUARDED_CLOSABLE_TWOS] = size(own.closable & ~side.theirs.near)
    counts[<int>Feature.PINNED_RUNNING_MILLS] = size(pinners & own.milled)
    counts[<int>Feature.RENEWING_THREATS] = size(own.mills & own.builders)
    counts[<int>Feature.ANSWERED_THREATS] = size(own.mills & side.theirs.builders)
    counts[<int>Feature.QUIET_FORKS] = counts[<int>Feature.FORKS] * (side.theirs.mills == 0)
    counts[<int>Feature.CROSSING_BUILDERS] = size(own.builders & tables.crossings)


cdef inline void _count_frame(const Tables* tables, const Side* side, Count* counts) noexcept nogil:
    cdef Nodes held = side.army.pieces & tables.frame
    counts[<int>Feature.FRAME_PIECES] = size(held)
    counts[<int>Feature.CORNER_PIECES] = size(held & ~tables.crossings)
    counts[<int>Feature.FRAME_NEIGHBOURS] = size(side.army.pieces & tables.near_frame)
    counts[<int>Feature.MILLED_FRAME_PIECES] = size(held & side.own.milled)
    counts[<int>Feature.MOBILE_FRAME_PIECES] = size(held & side.near_free)
    counts[<int>Feature.FRAME_BUILDERS] = size(side.own.builders & tables.frame)
    counts[<int>Feature.FRAME_TWOS] = size(side.own.gaps & tables.frame)
    counts[<int>Feature.FRAME_FORKS] = size(side.own.forks & tables.frame)


cdef inline void _count_squares(
    const Tables* tables, const Side* side, Count* counts
) noexcept nogil:
    cdef Set squares = promising_squares(tables, side.army)
    cdef Nodes can_leave = side.near_free & ~side.theirs.near
    cdef int feature, square, own, theirs
    for feature in range(<int>Feature.FIVES, <int>Feature.FACE_PROGRESS):
        counts[feature] = 0
    while squares:
        square = pop_first(&squares) // SQUARE_BITS
        own, theirs = pieces_on_square(side.army, square), pieces_on_square(side.enemy, square)
        counts[<int>Feature.FIVES + own - 5] += theirs == 0
        counts[<int>Feature.BLOCKED_SQUARES] += (own > 5) & (theirs == 1)
        if own == SQUARE_SIZE:
            counts[<int>Feature.OPENABLE_SQUARES] += tables.squares[square] & can_leave != 0
    counts[<int>Feature.SQUARE_THREATS] = size(side.own.squares)


cdef inline int _face_progress(const Tables* tables, const Side* side) noexcept nogil:
    cdef int face, most = FACE_PROGRESS_FROM
    if holds_of_a_face(side.army, FACE_PROGRESS_FROM + 1):
        for face in range(tables.face_count):
            most = max(most, pieces_on_face(side.army, face) - pieces_on_face(side.enemy, face))
    return most - FACE_PROGRESS_FROM

"""Counts the features of features.pxd."""

from libc.string cimport memset

from kmcore.morris.features cimport FEATURES, Count, Feature, Stage
from kmcore.morris.position cimport (
    FLYING,
    Army,
    Position,
    closed_mills,
    entered_mills,
    in_play,
    pairs,
)
from kmcore.morris.rules cimport FACE_SIZE, SQUARE_BITS, SQUARE_SIZE, Tables
from kmcore.morris.sets cimport Nodes, Set, pop_first, several, size
from kmcore.morris.threats cimport Survey, Threats, pieces_on_face, pieces_on_square

cdef enum:
    HANDFUL = 5
    FACE_PROGRESS_FROM = 16
    LATE_SHARE = 5  # the last fifth of the pieces are placed late


cdef inline int stage_of(const Tables* tables, const Position* position) noexcept nogil:
    cdef const Army* army = &position.armies[position.mover]
    cdef const Army* enemy = &position.armies[1 - position.mover]
    cdef int in_hand = army.in_hand + enemy.in_hand
    if not in_hand:
        return <int>Stage.S_S + 3 * _state_of(tables, army) + _state_of(tables, enemy)
    if in_hand > tables.pieces:
        return Stage.EARLY
    return Stage.MID if (in_hand - 1) * LATE_SHARE > 2 * tables.pieces else Stage.LATE


cdef inline int _state_of(const Tables* tables, const Army* army) noexcept nogil:
    return (army.on_board <= tables.flies_below) + (army.on_board < tables.flies_below)


cdef inline void count_features(
    const Tables* tables, const Position* position, const Survey* survey, int player, Count* counts
) noexcept nogil:
    cdef const Army* army = &position.armies[player]
    cdef const Army* enemy = &position.armies[1 - player]
    memset(counts, 0, FEATURES * sizeof(Count))
    counts[<int>Feature.TURN] = player == position.mover
    _count_pieces(tables, army, survey, &survey.threats[player], counts)
    _count_mills(tables, army, enemy, survey, player, counts)
    _count_threats(survey, player, counts)
    if tables.face_count:
        _count_riches(in_play(army), in_play(enemy), counts)
        _count_frame(tables, army, survey, &survey.threats[player], counts)
        _count_squares_and_faces(tables, army, enemy, survey, player, counts)


cdef inline void _count_pieces(
    const Tables* tables, const Army* army, const Survey* survey, const Threats* own, Count* counts
) noexcept nogil:
    cdef int fewest = tables.loses_below if own.gait == FLYING else tables.flies_below + 1
    cdef int spare = in_play(army) - fewest
    counts[<int>Feature.PIECES] = in_play(army) - tables.flies_below
    counts[<int>Feature.HAND_PIECES] = army.in_hand
    counts[<int>Feature.NO_SPARE_PIECE] = spare <= 0
    counts[<int>Feature.ONE_SPARE_PIECE] = spare == 1
    counts[<int>Feature.FEW_SPARE_PIECES] = spare < HANDFUL - 1
    counts[<int>Feature.CROSSING_PIECES] = size(army.pieces & tables.crossings)
    counts[<int>Feature.SLIDES] = army.slides
    counts[<int>Feature.SLIDES_LACKING] = max(0, HANDFUL - army.slides) if own.gait != FLYING else 0
    counts[<int>Feature.STUCK_PIECES] = size(army.pieces & ~survey.near_free)


cdef inline void _count_riches(int own, int enemy, Count* counts) noexcept nogil:
    cdef int lead = min(max(0, own - enemy), HANDFUL)
    counts[<int>Feature.PIECES_PAST_20] = max(0, own - 20)
    counts[<int>Feature.PIECES_PAST_24] = max(0, own - 24)
    counts[<int>Feature.PIECES_PAST_28] = max(0, own - 28)
    counts[<int>Feature.PIECES_PAST_32] = max(0, own - 32)
    counts[<int>Feature.LEAD] = lead > 0
    counts[<int>Feature.LEAD_PIECES] = lead
    counts[<int>Feature.RICH_LEAD] = lead * min(counts[<int>Feature.PIECES_PAST_24], 8) // 4


cdef inline void _count_frame(
    const Tables* tables, const Army* army, const Survey* survey, const Threats* own, Count* counts
) noexcept nogil:
    cdef Nodes held = army.pieces & tables.frame
    counts[<int>Feature.FRAME_PIECES] = size(held)
    counts[<int>Feature.CORNER_PIECES] = size(held & ~tables.crossings)
    counts[<int>Feature.FRAME_NEIGHBOURS] = size(army.pieces & tables.near_frame)
    counts[<int>Feature.MILLED_FRAME_PIECES] = size(held & army.milled)
    counts[<int>Feature.MOBILE_FRAME_PIECES] = size(held & survey.near_free)
    counts[<int>Feature.FRAME_BUILDERS] = size(own.builders & tables.frame)
    counts[<int>Feature.FRAME_THREAT] = own.mills & tables.frame != 0
    counts[<int>Feature.FRAME_FORK] = own.forks & tables.frame != 0
    if counts[<int>Feature.TURN] and army.in_hand:
        counts[<int>Feature.ODD_FRAME] = size(survey.free & tables.frame) & 1


cdef inline void _count_mills(
    const Tables* tables,
    const Army* army,
    const Army* enemy,
    const Survey* survey,
    int player,
    Count* counts,
) noexcept nogil:
    cdef const Threats* own = &survey.threats[player]
    cdef Nodes openable = army.milled & survey.near_free & ~survey.near[1 - player]
    counts[<int>Feature.MILLS] = size(closed_mills(army))
    counts[<int>Feature.MILLED_PIECES] = size(army.milled)
    counts[<int>Feature.OPENABLE_MILL] = openable != 0
    counts[<int>Feature.OPENABLE_MILLS] = size(openable)
    counts[<int>Feature.OPEN_ONES] = size(own.open_ones)
    counts[<int>Feature.OPEN_TWOS] = size(own.open_twos)
    counts[<int>Feature.APPROACHED_TWOS] = own.approached
    counts[<int>Feature.BLOCKED_TWOS] = size(pairs(army) & entered_mills(enemy))
    counts[<int>Feature.PINNED_BLOCKERS] = size(own.pinned)
    counts[<int>Feature.PINNED_RUNNING_MILL] = own.pinners & army.milled != 0
    counts[<int>Feature.RUNNING_MILL] = own.closers & army.milled != 0
    counts[<int>Feature.SECOND_RUNNING_MILL] = several(own.closers & army.milled)


cdef inline void _count_threats(const Survey* survey, int player, Count* counts) noexcept nogil:
    cdef const Threats* own = &survey.threats[player]
    cdef const Threats* theirs = &survey.threats[1 - player]
    if own.mills:
        counts[<int>Feature.THREAT] = True
        counts[<int>Feature.SECOND_THREAT] = several(own.mills)
        counts[<int>Feature.THIRD_THREAT] = several(own.mills & (own.mills - 1))
        counts[<int>Feature.UNGUARDED_THREAT] = own.mills & ~survey.near[1 - player] != 0
        counts[<int>Feature.RENEWING_THREAT] = own.mills & own.builders != 0
        counts[<int>Feature.ANSWERED_THREAT] = own.mills & theirs.builders != 0
        counts[<int>Feature.SQUARE_THREAT] = own.squares != 0
        counts[<int>Feature.KO_THREAT] = own.kos != 0
    counts[<int>Feature.FORK] = own.forks != 0
    counts[<int>Feature.SECOND_FORK] = several(own.forks)
    counts[<int>Feature.QUIET_FORK] = (own.forks != 0) & (theirs.mills == 0)


cdef inline Set promising_squares(const Tables* tables, const Army* army) noexcept nogil:
    """The lowest bit of each square's counter that stands at five or more."""
    return (army.square_tally + 3 * tables.square_ones) >> 3 & tables.square_ones


cdef inline void _count_squares_and_faces(
    const Tables* tables,
    const Army* army,
    const Army* enemy,
    const Survey* survey,
    int player,
    Count* counts,
) noexcept nogil:
    cdef Set squares = promising_squares(tables, army)
    cdef Nodes can_leave = survey.near_free & ~survey.near[1 - player]
    cdef int square, face, own, theirs, progress = 0
    while squares:
        square = pop_first(&squares) // SQUARE_BITS
        own, theirs = pieces_on_square(army, square), pieces_on_square(enemy, square)
        if own == SQUARE_SIZE:
            counts[<int>Feature.SQUARES] += 1
            counts[<int>Feature.OPENABLE_SQUARE] |= tables.squares[square] & can_leave != 0
        elif not theirs:
            counts[<int>Feature.FIVES + own - 5] += 1
        else:
            counts[<int>Feature.BLOCKED_SQUARES] += own > 5 and theirs == 1
    if in_play(army) >= FACE_SIZE:
        for face in range(tables.face_count):
            progress = max(progress, pieces_on_face(army, face) - pieces_on_face(enemy, face))
        counts[<int>Feature.FACE_PROGRESS] = max(0, progress - FACE_PROGRESS_FROM)

"""What the evaluation counts for each player. Every feature has a weight for each stage."""

from libc.stdint cimport int16_t
from libc.string cimport memset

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

cpdef enum Stage:
    EARLY  # placing
    MID
    LATE
    # After placing, the states of the mover and then the enemy. Each slides, or is on the
    # brink of flying with just the flying count, or flies.
    S_S
    S_B
    S_F
    B_S
    B_B
    B_F
    F_S
    F_B
    F_F

cpdef enum Feature:  # a name in the singular is 0 or 1
    TURN
    PIECES  # in play, less the flying count
    HAND_PIECES
    NO_SPARE_PIECE  # one capture from the brink, or for a flier from losing
    ONE_SPARE_PIECE
    FEW_SPARE_PIECES
    PIECES_PAST_20  # a lead is worth little to a player who could not then outlast a flier
    PIECES_PAST_24
    PIECES_PAST_28
    PIECES_PAST_32
    LEAD
    LEAD_PIECES  # up to a handful
    RICH_LEAD  # those, times the pieces past 24, over 4
    CROSSING_PIECES
    FRAME_PIECES
    SLIDES
    SLIDES_LACKING  # short of a handful: the danger of a blockade
    STUCK_PIECES
    MILLS
    MILLED_PIECES
    OPENABLE_MILL  # a piece can step out, and no enemy can step in
    OPENABLE_MILLS
    OPEN_ONES
    OPEN_TWOS
    APPROACHED_TWOS  # a third piece is within two slides of the gap
    BLOCKED_TWOS
    PINNED_BLOCKERS  # a third piece waits beside the enemy's blocker
    PINNED_RUNNING_MILL  # and that piece stands in a mill
    THREAT
    SECOND_THREAT
    THIRD_THREAT
    UNGUARDED_THREAT  # no enemy stands beside the gap
    RUNNING_MILL
    SECOND_RUNNING_MILL
    RENEWING_THREAT  # closing the mill makes another open two
    ANSWERED_THREAT  # blocking it gives the enemy an open two
    FORK
    SECOND_FORK
    QUIET_FORK  # a fork, while the enemy has no threat
    FIVES  # squares with that many pieces and no enemy
    SIXES
    SEVENS
    BLOCKED_SQUARES  # six or seven pieces and one enemy
    SQUARES
    OPENABLE_SQUARE
    SQUARE_THREAT
    FACE_PROGRESS  # pieces past two thirds of a face, less the enemy's there
    KO_THREAT

cdef enum:
    STAGES = 12
    FEATURES = 48
    HANDFUL = 5
    FACE_PROGRESS_FROM = 16
    LATE_SHARE = 5  # the last fifth of the pieces are placed late

ctypedef int16_t Count


cdef inline int stage_of(const Tables* tables, const Position* position) noexcept nogil:
    cdef const Army* army = &position.armies[position.mover]
    cdef const Army* enemy = &position.armies[1 - position.mover]
    cdef int in_hand = army.in_hand + enemy.in_hand
    if not in_hand:
        return <int>S_S + 3 * _state_of(tables, army) + _state_of(tables, enemy)
    if in_hand > tables.pieces:
        return EARLY
    return MID if in_hand * LATE_SHARE > 2 * tables.pieces + LATE_SHARE else LATE


cdef inline int _state_of(const Tables* tables, const Army* army) noexcept nogil:
    return (army.on_board <= tables.flies_below) + (army.on_board < tables.flies_below)


cdef inline void count_features(
    const Tables* tables, const Position* position, const Survey* survey, int player, Count* counts
) noexcept nogil:
    cdef const Army* army = &position.armies[player]
    cdef const Army* enemy = &position.armies[1 - player]
    memset(counts, 0, FEATURES * sizeof(Count))
    counts[<int>TURN] = player == position.mover
    _count_pieces(tables, army, survey, &survey.threats[player], counts)
    _count_mills(tables, army, enemy, survey, player, counts)
    _count_threats(survey, player, counts)
    if tables.face_count:
        _count_riches(in_play(army), in_play(enemy), counts)
        _count_squares_and_faces(tables, army, enemy, survey, player, counts)


cdef inline void _count_pieces(
    const Tables* tables, const Army* army, const Survey* survey, const Threats* own, Count* counts
) noexcept nogil:
    cdef int fewest = tables.loses_below if own.gait == FLYING else tables.flies_below + 1
    cdef int spare = in_play(army) - fewest
    counts[<int>PIECES] = in_play(army) - tables.flies_below
    counts[<int>HAND_PIECES] = army.in_hand
    counts[<int>NO_SPARE_PIECE] = spare <= 0
    counts[<int>ONE_SPARE_PIECE] = spare == 1
    counts[<int>FEW_SPARE_PIECES] = spare < HANDFUL - 1
    counts[<int>CROSSING_PIECES] = size(army.pieces & tables.crossings)
    counts[<int>SLIDES] = army.slides
    counts[<int>SLIDES_LACKING] = max(0, HANDFUL - army.slides) if own.gait != FLYING else 0
    counts[<int>STUCK_PIECES] = size(army.pieces & ~survey.near_free)


cdef inline void _count_riches(int own, int enemy, Count* counts) noexcept nogil:
    cdef int lead = min(max(0, own - enemy), HANDFUL)
    counts[<int>PIECES_PAST_20] = max(0, own - 20)
    counts[<int>PIECES_PAST_24] = max(0, own - 24)
    counts[<int>PIECES_PAST_28] = max(0, own - 28)
    counts[<int>PIECES_PAST_32] = max(0, own - 32)
    counts[<int>LEAD] = lead > 0
    counts[<int>LEAD_PIECES] = lead
    counts[<int>RICH_LEAD] = lead * min(counts[<int>PIECES_PAST_24], 8) // 4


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
    counts[<int>MILLS] = size(closed_mills(army))
    counts[<int>MILLED_PIECES] = size(army.milled)
    counts[<int>OPENABLE_MILL] = openable != 0
    counts[<int>OPENABLE_MILLS] = size(openable)
    counts[<int>OPEN_ONES] = size(own.open_ones)
    counts[<int>OPEN_TWOS] = size(own.open_twos)
    counts[<int>APPROACHED_TWOS] = own.approached
    counts[<int>BLOCKED_TWOS] = size(pairs(army) & entered_mills(enemy))
    counts[<int>PINNED_BLOCKERS] = size(own.pinned)
    counts[<int>PINNED_RUNNING_MILL] = own.pinners & army.milled != 0
    counts[<int>RUNNING_MILL] = own.closers & army.milled != 0
    counts[<int>SECOND_RUNNING_MILL] = several(own.closers & army.milled)


cdef inline void _count_threats(const Survey* survey, int player, Count* counts) noexcept nogil:
    cdef const Threats* own = &survey.threats[player]
    cdef const Threats* theirs = &survey.threats[1 - player]
    if own.mills:
        counts[<int>THREAT] = True
        counts[<int>SECOND_THREAT] = several(own.mills)
        counts[<int>THIRD_THREAT] = several(own.mills & (own.mills - 1))
        counts[<int>UNGUARDED_THREAT] = own.mills & ~survey.near[1 - player] != 0
        counts[<int>RENEWING_THREAT] = own.mills & own.builders != 0
        counts[<int>ANSWERED_THREAT] = own.mills & theirs.builders != 0
        counts[<int>SQUARE_THREAT] = own.squares != 0
        counts[<int>KO_THREAT] = own.kos != 0
    counts[<int>FORK] = own.forks != 0
    counts[<int>SECOND_FORK] = several(own.forks)
    counts[<int>QUIET_FORK] = (own.forks != 0) & (theirs.mills == 0)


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
    counts[<int>FRAME_PIECES] = size(army.pieces & tables.frame)
    while squares:
        square = pop_first(&squares) // SQUARE_BITS
        own, theirs = pieces_on_square(army, square), pieces_on_square(enemy, square)
        if own == SQUARE_SIZE:
            counts[<int>SQUARES] += 1
            counts[<int>OPENABLE_SQUARE] |= tables.squares[square] & can_leave != 0
        elif not theirs:
            counts[<int>FIVES + own - 5] += 1
        else:
            counts[<int>BLOCKED_SQUARES] += own > 5 and theirs == 1
    if in_play(army) >= FACE_SIZE:
        for face in range(tables.face_count):
            progress = max(progress, pieces_on_face(army, face) - pieces_on_face(enemy, face))
        counts[<int>FACE_PROGRESS] = max(0, progress - FACE_PROGRESS_FROM)

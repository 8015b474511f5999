"""Feature extraction. Nearly every feature is the popcount of a few threat bitboards."""

from kmcore.morris.eval.features cimport FEATURES, Count, Feature, Stage
from kmcore.morris.eval.threats cimport (
    ThreatInfo,
    Threats,
    any_face_has,
    pieces_on_face,
    pieces_on_square,
    potential_squares,
)
from kmcore.morris.rules.bitboard cimport WIDE, Bitboard, Counters, pop_lsb, popcount
from kmcore.morris.rules.position cimport Position, Side, material, mobility
from kmcore.morris.rules.tables cimport SQUARE_BITS, SQUARE_SIZE, Tables, neighbours_of

cdef enum:
    FACE_PROGRESS_FROM = 16


cdef struct Perspective:  # a position as either side sees it
    const Side* us
    const Side* them
    const Threats* ours
    const Threats* theirs
    Bitboard empty
    Bitboard beside_empty


cdef inline int stage_of(const Position* pos) noexcept nogil:
    cdef const Side* us = &pos.sides[pos.side_to_move]
    cdef const Side* them = &pos.sides[1 - pos.side_to_move]
    cdef int in_hand = us.in_hand + them.in_hand
    if not in_hand:
        return <int>Stage.SLIDE_SLIDE + 3 * us.material_bucket + them.material_bucket
    if in_hand <= 4:
        return <int>Stage.PLACE_1 + 1 - in_hand
    return (in_hand <= 42) + (in_hand <= 18) + (in_hand <= 12) + (in_hand <= 8) + (in_hand <= 6)


cdef inline void extract_features(
    const Tables* tables, const Position* pos, const ThreatInfo* info, Count* counts
) noexcept nogil:
    """Write those of the side to move, followed by the enemy's."""
    cdef const Side* us = &pos.sides[pos.side_to_move]
    cdef const Side* them = &pos.sides[1 - pos.side_to_move]
    cdef Perspective ours, theirs
    ours = Perspective(us, them, &info.us, &info.them, info.empty, info.beside_empty)
    theirs = Perspective(them, us, &info.them, &info.us, info.empty, info.beside_empty)
    _count_side(tables, pos, &ours, counts)
    _count_side(tables, pos, &theirs, counts + FEATURES)


cdef inline void _count_side(
    const Tables* tables, const Position* pos, const Perspective* view, Count* counts
) noexcept nogil:
    counts[<int>Feature.MOBILITY] = mobility(pos, view.us)
    _count_common(tables, view, counts)
    if WIDE:
        _count_material(tables, material(view.us), material(view.them), counts)
        _count_structure(tables, view, counts)
        _count_edges(tables, view, counts)
        _count_squares(tables, view, counts)
        counts[<int>Feature.FACE_PROGRESS] = _face_progress(tables, view)
        counts[<int>Feature.KO_THREATS] = view.ours.kos != 0


cdef inline void _count_common(
    const Tables* tables, const Perspective* view, Count* counts
) noexcept nogil:
    cdef const Threats* ours = view.ours
    cdef Bitboard pieces = view.us.pieces, safe = ~view.theirs.adjacent
    counts[<int>Feature.MATERIAL] = material(view.us) - tables.loses_below
    counts[<int>Feature.IN_HAND] = view.us.in_hand
    counts[<int>Feature.CROSSING_PIECES] = popcount(pieces & tables.crossings)
    counts[<int>Feature.MOBILE_PIECES] = popcount(pieces & view.beside_empty)
    counts[<int>Feature.MILL_PIECES] = popcount(ours.in_mills)
    counts[<int>Feature.SAFE_MILL_OPENINGS] = popcount(ours.in_mills & view.beside_empty & safe)
    counts[<int>Feature.OPEN_TWOS] = popcount(ours.gaps)
    counts[<int>Feature.BLOCKED_TWOS] = popcount(ours.blockers)
    counts[<int>Feature.PINNED_BLOCKERS] = popcount(ours.pinned)
    counts[<int>Feature.MILL_THREATS] = popcount(ours.mills)
    counts[<int>Feature.UNDEFENDED_TWOS] = popcount(ours.gaps & safe)
    counts[<int>Feature.RUNNING_MILLS] = popcount(ours.supports & ours.in_mills)
    counts[<int>Feature.POTENTIAL_THREATS] = popcount(ours.supports & view.empty & ours.adjacent)
    counts[<int>Feature.POTENTIAL_TWOS] = popcount(ours.potential_twos)
    counts[<int>Feature.FORKS] = popcount(ours.forks)


cdef inline void _count_material(
    const Tables* tables, int ours, int theirs, Count* counts
) noexcept nogil:
    counts[<int>Feature.MATERIAL_OVER_FLYING] = max(0, ours - tables.flies_below)
    counts[<int>Feature.MATERIAL_OVER_24] = max(0, ours - 24)
    counts[<int>Feature.MATERIAL_OVER_30] = max(0, ours - 30)
    counts[<int>Feature.MATERIAL_LEAD] = max(0, ours - theirs)


cdef inline void _count_structure(
    const Tables* tables, const Perspective* view, Count* counts
) noexcept nogil:
    cdef const Threats* ours = view.ours
    cdef const Threats* theirs = view.theirs
    cdef Bitboard pinners = neighbours_of(tables, ours.pinned if ours.in_mills else 0)
    counts[<int>Feature.LOOSE_PIECES] = popcount(view.us.pieces & ~(ours.in_mills | ours.in_twos))
    counts[<int>Feature.MOBILE_MILL_PIECES] = popcount(ours.in_mills & view.beside_empty)
    counts[<int>Feature.MILL_PIECES_IN_TWOS] = popcount(ours.in_mills & ours.in_twos)
    counts[<int>Feature.SPACE] = popcount(view.empty & ours.adjacent & ~theirs.adjacent)
    counts[<int>Feature.CLOSABLE_TWOS] = popcount(ours.closable)
    counts[<int>Feature.UNDEFENDED_CLOSABLE_TWOS] = popcount(ours.closable & ~theirs.adjacent)
    counts[<int>Feature.PINNED_RUNNING_MILLS] = popcount(pinners & ours.in_mills)
    counts[<int>Feature.THREATS_GAINING_TEMPO] = popcount(ours.mills & ours.potential_twos)
    counts[<int>Feature.THREATS_LOSING_TEMPO] = popcount(ours.mills & theirs.potential_twos)
    counts[<int>Feature.SAFE_FORKS] = counts[<int>Feature.FORKS] * (theirs.mills == 0)
    counts[<int>Feature.CROSSING_POTENTIAL_TWOS] = popcount(ours.potential_twos & tables.crossings)


cdef inline void _count_edges(
    const Tables* tables, const Perspective* view, Count* counts
) noexcept nogil:
    cdef const Threats* ours = view.ours
    cdef Bitboard on_edges = view.us.pieces & tables.cube_edges
    counts[<int>Feature.EDGE_PIECES] = popcount(on_edges)
    counts[<int>Feature.CORNER_PIECES] = popcount(on_edges & ~tables.crossings)
    counts[<int>Feature.NEAR_EDGE_PIECES] = popcount(view.us.pieces & tables.near_cube_edges)
    counts[<int>Feature.EDGE_MILL_PIECES] = popcount(on_edges & ours.in_mills)
    counts[<int>Feature.MOBILE_EDGE_PIECES] = popcount(on_edges & view.beside_empty)
    counts[<int>Feature.EDGE_POTENTIAL_TWOS] = popcount(ours.potential_twos & tables.cube_edges)
    counts[<int>Feature.EDGE_TWOS] = popcount(ours.gaps & tables.cube_edges)
    counts[<int>Feature.EDGE_FORKS] = popcount(ours.forks & tables.cube_edges)


cdef inline void _count_squares(
    const Tables* tables, const Perspective* view, Count* counts
) noexcept nogil:
    cdef Counters squares = potential_squares(tables, view.us)
    cdef Bitboard can_leave = view.beside_empty & ~view.theirs.adjacent
    cdef int feature, square, ours, theirs
    for feature in range(<int>Feature.SQUARE_FIVES, <int>Feature.FACE_PROGRESS):
        counts[feature] = 0
    while squares:
        square = pop_lsb(&squares) // SQUARE_BITS
        ours, theirs = pieces_on_square(view.us, square), pieces_on_square(view.them, square)
        counts[<int>Feature.SQUARE_FIVES + ours - 5] += theirs == 0
        counts[<int>Feature.BLOCKED_SQUARES] += (ours > 5) & (theirs == 1)
        if ours == SQUARE_SIZE:
            counts[<int>Feature.OPENABLE_SQUARES] += tables.squares[square] & can_leave != 0
    counts[<int>Feature.SQUARE_THREATS] = popcount(view.ours.squares)


cdef inline int _face_progress(const Tables* tables, const Perspective* view) noexcept nogil:
    cdef int face, most = FACE_PROGRESS_FROM
    if any_face_has(view.us, FACE_PROGRESS_FROM + 1):
        for face in range(tables.face_count):
            most = max(most, pieces_on_face(view.us, face) - pieces_on_face(view.them, face))
    return most - FACE_PROGRESS_FROM

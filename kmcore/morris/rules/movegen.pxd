"""Legal move generation, and making a move.

The search generates its steps in stages and with scores: see ordering/movepick.pxd.
"""

from kmcore.morris.rules.bitboard cimport WIDE, Bitboard, contains, pop_lsb
from kmcore.morris.rules.outcome cimport has_full_face
from kmcore.morris.rules.position cimport (
    SLIDING,
    Position,
    Side,
    empty_nodes,
    material,
    mill_nodes,
    put_piece,
    remove_piece,
    update_phase,
)
from kmcore.morris.rules.step cimport CAPTURE, HAND, Step, encode_step, origin_of, target_of
from kmcore.morris.rules.tables cimport MAX_NODES, SQUARE_CAPTURES, Tables


cdef inline Bitboard capturable(const Tables* tables, const Side* side) noexcept nogil:
    if not tables.protect_mills:
        return side.pieces
    cdef Bitboard unprotected = side.pieces & ~mill_nodes(side)
    return unprotected if unprotected else side.pieces


cdef inline Bitboard legal_targets(
    const Tables* tables, const Position* pos, int origin
) noexcept nogil:
    cdef const Side* us = &pos.sides[pos.side_to_move]
    if pos.captures_owed:
        return capturable(tables, &pos.sides[1 - pos.side_to_move]) if origin == CAPTURE else 0
    if us.in_hand:
        return empty_nodes(tables, pos) if origin == HAND else 0
    if origin >= MAX_NODES or not contains(us.pieces, origin):
        return 0
    if us.phase == SLIDING:
        return tables.nodes[origin].neighbours & empty_nodes(tables, pos)
    return empty_nodes(tables, pos)


cdef inline bint is_legal(const Tables* tables, const Position* pos, Step step) noexcept nogil:
    cdef int target = target_of(step)
    return target < MAX_NODES and contains(legal_targets(tables, pos, origin_of(step)), target)


cdef inline int generate_legal(
    const Tables* tables, const Position* pos, Step* steps
) noexcept nogil:
    """Write the legal steps of an unfinished game in ascending order, and return their number."""
    cdef Bitboard origins = pos.sides[pos.side_to_move].pieces
    cdef int count = 0
    if pos.captures_owed or pos.sides[pos.side_to_move].in_hand:
        return _add_steps_from(tables, pos, CAPTURE if pos.captures_owed else HAND, steps)
    while origins:
        count += _add_steps_from(tables, pos, pop_lsb(&origins), steps + count)
    return count


cdef inline int _add_steps_from(
    const Tables* tables, const Position* pos, int origin, Step* steps
) noexcept nogil:
    cdef Bitboard targets = legal_targets(tables, pos, origin)
    cdef int count = 0
    while targets:
        steps[count] = encode_step(origin, pop_lsb(&targets))
        count += 1
    return count


cdef inline int captures_earned(const Tables* tables, const Side* side, int at) noexcept nogil:
    """By the piece that has just arrived `at` a node."""
    # Only a full square's counter, which stands at 8, has bit 3 set.
    if WIDE and side.square_counts >> 3 & tables.nodes[at].square_counts:
        return SQUARE_CAPTURES
    return contains(mill_nodes(side), at)


cdef inline void apply_step(const Tables* tables, Position* pos, Step step) noexcept nogil:
    """Make a legal step. There is no unmake: callers copy the position first (copy-make).

    The side to move stays the same if it is owed captures or has won.
    """
    cdef int origin = origin_of(step), target = target_of(step), player = pos.side_to_move
    cdef Side* us = &pos.sides[player]
    cdef Side* them = &pos.sides[1 - player]
    cdef bint won
    if origin == CAPTURE:
        remove_piece(tables, pos, 1 - player, target)
        update_phase(tables, them)
        pos.no_progress = pos.reversible_plies = 0
        won = material(them) < tables.loses_below
        pos.captures_owed = 0 if won else pos.captures_owed - 1
    else:
        if origin == HAND:
            put_piece(tables, pos, player, target)
            us.in_hand -= 1
            update_phase(tables, us)
            pos.reversible_plies = 0
        else:
            remove_piece(tables, pos, player, origin)
            put_piece(tables, pos, player, target)
            pos.no_progress += 1
            pos.reversible_plies += 1
        won = has_full_face(us)
        pos.captures_owed = 0 if won else min(captures_earned(tables, us, target), them.on_board)
    if not (won or pos.captures_owed):
        pos.side_to_move = 1 - player

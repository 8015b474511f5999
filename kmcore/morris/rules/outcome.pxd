"""Terminal positions: whether the game is over, and why."""

from libc.stdint cimport uint64_t

from kmcore.morris.rules.bitboard cimport WIDE
from kmcore.morris.rules.position cimport SLIDING, Position, Side, material, mobility
from kmcore.morris.rules.tables cimport NO_PROGRESS_LIMIT, Tables


cdef enum Outcome:
    ONGOING
    KO
    TOO_FEW_PIECES
    BLOCKED
    REPETITION
    NO_PROGRESS


cdef inline bint has_full_face(const Side* side) noexcept nogil:
    # A counter holds at most 24, the only such number with both of the bits 16 and 8.
    return WIDE and (side.face_counts & (side.face_counts << 1) & <uint64_t>0x101010101010) != 0


cdef inline bint has_won(const Tables* tables, const Position* pos, int player) noexcept nogil:
    """By a KO or by captures. A blockade is `is_blocked`."""
    return (
        has_full_face(&pos.sides[player]) or material(&pos.sides[1 - player]) < tables.loses_below
    )


cdef inline bint is_blocked(const Position* pos) noexcept nogil:
    """Only a sliding side can be: there is always an empty node to place on or fly to."""
    cdef const Side* us = &pos.sides[pos.side_to_move]
    return us.phase == SLIDING and not (mobility(pos, us) or pos.captures_owed)


cdef inline Outcome outcome_of(
    const Tables* tables, const Position* pos, int repetitions
) noexcept nogil:
    """`repetitions` counts the position's earlier occurrences."""
    if has_full_face(&pos.sides[0]) or has_full_face(&pos.sides[1]):
        return KO
    if min(material(&pos.sides[0]), material(&pos.sides[1])) < tables.loses_below:
        return TOO_FEW_PIECES
    if pos.captures_owed:
        return ONGOING
    if is_blocked(pos):
        return BLOCKED
    if repetitions >= 2:
        return REPETITION
    return NO_PROGRESS if pos.no_progress >= NO_PROGRESS_LIMIT else ONGOING

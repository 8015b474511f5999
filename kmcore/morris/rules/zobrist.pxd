"""Zobrist hashing.

The low 48 bits of a key depend on the pieces alone. So a hash table's slot can be prefetched
before the step is made, when it is not yet known who moves next. The top 16 bits, which tables keep
as their check, also cover the rest of the state.
"""

from libc.stdint cimport uint64_t

from kmcore.morris.rules.position cimport Position
from kmcore.morris.rules.step cimport CAPTURE, HAND, Step, origin_of, target_of
from kmcore.morris.rules.tables cimport Tables

cdef enum:
    CHECK_SHIFT = 48


cdef inline uint64_t position_key(const Tables* tables, const Position* pos) noexcept nogil:
    cdef uint64_t state = (
        pos.side_to_move
        | pos.captures_owed << 1
        | pos.sides[0].in_hand << 4
        | pos.sides[1].in_hand << 10
    )
    return pos.pieces_key ^ (state * (tables.state_key | 1)) << CHECK_SHIFT


cdef inline uint64_t pieces_key_after(
    const Tables* tables, const Position* pos, Step step
) noexcept nogil:
    cdef int origin = origin_of(step), owner = pos.side_to_move ^ (origin == CAPTURE)
    cdef uint64_t key = pos.pieces_key ^ tables.nodes[target_of(step)].zobrist[owner]
    return key ^ tables.nodes[origin].zobrist[owner] if origin < HAND else key

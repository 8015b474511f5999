"""The network's first layer, updated incrementally as in NNUE.

Each tuple's row has an embedding, and the accumulator is their sum, as each player sees the board.
A piece changes the rows of about nine tuples, so only those are subtracted and added.
"""

from libc.stdint cimport int16_t, int8_t, uint16_t
from libc.string cimport memcpy

from kmcore.morris.eval.tuple_tables cimport ROWS, Membership, TupleTables
from kmcore.morris.rules.bitboard cimport Bitboard, pop_lsb
from kmcore.morris.rules.position cimport Position
from kmcore.morris.rules.simd cimport LANES, add_difference, simd_copy
from kmcore.morris.rules.step cimport CAPTURE, HAND, Step, origin_of, target_of


cdef extern from "morris/rules/dimensions.h":
    enum:
        ACTIVE_TUPLES "KM_TUPLES"  # those that this build has room for, with padding

cdef enum:
    EMBEDDING_SIZE = 32


cdef struct Embeddings:
    int8_t[ROWS][2 * EMBEDDING_SIZE] rows  # gold's view and then coral's, in one cache line
    int16_t[2 * EMBEDDING_SIZE] empty_sums
    TupleTables tuples


cdef struct Accumulator:
    int16_t[2 * EMBEDDING_SIZE] sums
    uint16_t[ACTIVE_TUPLES] rows  # by tuple


cdef inline void refresh_accumulator(
    const Embeddings* embeddings, Accumulator* accumulator, const Position* pos
) noexcept nogil:
    """Compute it afresh."""
    cdef Bitboard pieces
    cdef int player, node
    memcpy(accumulator.sums, embeddings.empty_sums, sizeof(accumulator.sums))
    memcpy(accumulator.rows, embeddings.tuples.empty_rows, sizeof(accumulator.rows))
    for player in range(2):
        pieces = pos.sides[player].pieces
        while pieces:
            node = pop_lsb(&pieces)
            _add_to_digit(embeddings, accumulator.sums, accumulator.rows, node, 1 + player)


cdef inline void update_accumulator(
    const Embeddings* embeddings,
    Accumulator* child,
    const Accumulator* parent,
    Step step,
    int mover,
) noexcept nogil:
    cdef int16_t[2 * EMBEDDING_SIZE] sums  # a local, so that it stays in registers
    cdef int origin = origin_of(step), digit = mover - 2 if origin == CAPTURE else 1 + mover
    simd_copy(sums, parent.sums, sizeof(sums))
    simd_copy(child.rows, parent.rows, sizeof(child.rows))
    if origin < HAND:
        _add_to_digit(embeddings, sums, child.rows, origin, -digit)
    _add_to_digit(embeddings, sums, child.rows, target_of(step), digit)
    simd_copy(child.sums, sums, sizeof(sums))


cdef inline void _add_to_digit(
    const Embeddings* embeddings, int16_t* sums, uint16_t* rows, int node, int change
) noexcept nogil:
    cdef const Membership* member = embeddings.tuples.memberships[node]
    cdef int old, new, vectors = 2 * EMBEDDING_SIZE // LANES
    for _ in range(embeddings.tuples.membership_counts[node]):
        old = rows[member.tuple]
        new = old + change * member.place_value
        rows[member.tuple] = new
        add_difference(sums, embeddings.rows[new], embeddings.rows[old], vectors)
        member += 1

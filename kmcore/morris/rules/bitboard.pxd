"""Bitboards, with a bit for each node. dimensions.h sets their width for each build."""

from libc.stdint cimport uint64_t

from kmcore.bits cimport lsb64, popcount as popcount64


cdef extern from "morris/rules/dimensions.h" nogil:
    enum:
        WIDE "KM_WIDE"  # whether this build has room for the cube

    # Cython takes this for 64 bits wide, so a bitboard must never be turned into a Python int.
    ctypedef unsigned long long Bitboard "km_bitboard"
    uint64_t high_half "km_high_half" (Bitboard bb)
    # A bitboard in one SIMD register, which makes long runs of bitwise operations twice as fast.
    ctypedef unsigned long long Vector "km_vector"
    Vector* as_vector "km_as_vector" (const Bitboard* bb)

ctypedef Bitboard Counters  # small counters packed into one word, and updated together (SWAR)


cdef inline Bitboard node_bb(int node) noexcept nogil:
    return (<Bitboard>1) << node


cdef inline bint contains(Bitboard bb, int node) noexcept nogil:
    return (high_half(bb) if WIDE and node & 64 else <uint64_t>bb) >> (node & 63) & 1


cdef inline bint more_than_one(Bitboard bb) noexcept nogil:
    return bb & (bb - 1) != 0


cdef inline int popcount(Bitboard bb) noexcept nogil:
    return popcount64(<uint64_t>bb) + (popcount64(high_half(bb)) if WIDE else 0)


cdef inline int lsb(Bitboard bb) noexcept nogil:
    """The index of the least significant bit. `bb` must not be empty."""
    cdef uint64_t low = <uint64_t>bb
    if not WIDE:
        return lsb64(low)
    return lsb64(low if low else high_half(bb)) + (0 if low else 64)


cdef inline int pop_lsb(Bitboard* bb) noexcept nogil:
    cdef int node = lsb(bb[0])
    bb[0] &= bb[0] - 1
    return node


cdef inline list to_list(Bitboard bb):
    cdef list nodes = []
    while bb:
        nodes.append(pop_lsb(&bb))
    return nodes

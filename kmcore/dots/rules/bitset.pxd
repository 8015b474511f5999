"""Bitboard primitives, at the width that the including module is compiled for."""


cdef extern from "dots/rules/bitset.h" nogil:
    ctypedef unsigned long long Bitset "km_bitset"
    ctypedef unsigned long long Wide "km_wide"  # 128 bits in every build, to pass between builds
    const Bitset GOLDEN_RATIO "KM_GOLDEN_RATIO"  # its fraction, made odd

    enum:
        MAX_EDGES "KM_MAX_EDGES"

    int popcount "km_count" (Bitset bits)
    int lsb "km_lowest" (Bitset bits)  # bit scan forward; undefined for 0


cdef inline Bitset bit(int index) noexcept nogil:
    return (<Bitset>1) << index


cdef inline int pop_lsb(Bitset* bits) noexcept nogil:
    """Clear the least significant set bit, and return its index."""
    cdef int index = lsb(bits[0])
    bits[0] &= bits[0] - 1
    return index

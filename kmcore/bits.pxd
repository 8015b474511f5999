"""Bitboard primitives: population count, bit scan and prefetch."""

from libc.stdint cimport uint64_t


cdef extern from "bits.h" nogil:
    int popcount "km_popcount" (uint64_t bits)
    int lsb64 "__builtin_ctzll" (uint64_t bits)  # bit scan forward; undefined for 0
    int leading_zeros64 "__builtin_clzll" (uint64_t bits)  # likewise
    void prefetch "__builtin_prefetch" (const void* address)


cdef inline uint64_t bit(int index) noexcept nogil:
    return (<uint64_t>1) << index


cdef inline int bit_length(uint64_t number) noexcept nogil:
    """Undefined for 0."""
    return 64 - leading_zeros64(number)


cdef inline int pop_lsb64(uint64_t* bits) noexcept nogil:
    """Clear the least significant set bit, and return its index."""
    cdef int index = lsb64(bits[0])
    bits[0] &= bits[0] - 1
    return index

"""Sets of the classic board's nodes, as 24-bit bitboards."""

from libc.stdint cimport uint32_t

from kmcore.bits cimport lsb64, popcount

ctypedef uint32_t NodeSet

cdef enum:
    NODES = 24
    ALL_NODES = (1 << NODES) - 1
    MAX_PIECES = 9
    MIN_PIECES = 3  # a side with fewer has lost, and one with just these flies


cdef extern from * nogil:
    """
    #include <stdint.h>
    #ifdef __BMI2__
    #include <immintrin.h>
    #define km_extract_bits _pext_u32
    #define km_deposit_bits _pdep_u32
    #else
    static inline uint32_t km_extract_bits(uint32_t bits, uint32_t mask) {
        for (uint32_t gaps = ~mask & 0xFFFFFF; gaps; gaps = (gaps & (gaps - 1)) >> 1) {
            uint32_t below = (gaps & -gaps) - 1;
            bits = (bits & below) | (bits >> 1 & ~below);
        }
        return bits;
    }
    static inline uint32_t km_deposit_bits(uint32_t bits, uint32_t mask) {
        for (uint32_t gaps = ~mask & 0xFFFFFF; gaps; gaps &= gaps - 1) {
            uint32_t below = (gaps & -gaps) - 1;
            bits = (bits & below) | (bits & ~below) << 1;
        }
        return bits;
    }
    #endif
    """
    # PEXT and PDEP, or loops over the few nodes that `mask` lacks.
    NodeSet extract_bits "km_extract_bits" (NodeSet bits, NodeSet mask)
    NodeSet deposit_bits "km_deposit_bits" (NodeSet bits, NodeSet mask)


cdef inline NodeSet only(int node) noexcept nogil:
    return (<NodeSet>1) << node


cdef inline int pop_node(NodeSet* nodes) noexcept nogil:
    """Remove the lowest node, and return it."""
    cdef int node = lsb64(nodes[0])
    nodes[0] &= nodes[0] - 1
    return node


cdef inline int rank_in(NodeSet nodes, int node) noexcept nogil:
    """How many of `nodes` come before `node`."""
    return popcount(nodes & (only(node) - 1))

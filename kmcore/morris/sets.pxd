"""Sets of nodes, as wide as shape.h makes them for the module that is being compiled."""

from libc.stdint cimport uint64_t

from kmcore.bits cimport lowest, popcount


cdef extern from "morris/shape.h" nogil:
    enum:
        WIDE "KM_WIDE"  # whether there is room for the cube

    # Cython takes this for 64 bits wide, so a set must never be turned into a Python int.
    ctypedef unsigned long long Set "km_set"
    uint64_t high_half "km_high_half" (Set members)
    # A set in one vector register, which makes long runs of unions twice as fast.
    ctypedef unsigned long long Lanes "km_lanes"
    Lanes* in_lanes "km_in_lanes" (const Set* members)

ctypedef Set Nodes


cdef inline Set only(int member) noexcept nogil:
    return (<Set>1) << member


cdef inline bint has(Set members, int member) noexcept nogil:
    return (high_half(members) if WIDE and member & 64 else <uint64_t>members) >> (member & 63) & 1


cdef inline bint several(Set members) noexcept nogil:
    return members & (members - 1) != 0


cdef inline int size(Set members) noexcept nogil:
    return popcount(<uint64_t>members) + (popcount(high_half(members)) if WIDE else 0)


cdef inline int first(Set members) noexcept nogil:
    """The lowest member of a set that is not empty."""
    cdef uint64_t low = <uint64_t>members
    if not WIDE:
        return lowest(low)
    return lowest(low if low else high_half(members)) + (0 if low else 64)


cdef inline int pop_first(Set* members) noexcept nogil:
    cdef int member = first(members[0])
    members[0] &= members[0] - 1
    return member


cdef inline list listed(Set members):
    cdef list numbers = []
    while members:
        numbers.append(pop_first(&members))
    return numbers

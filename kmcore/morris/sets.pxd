"""Sets of up to 128 nodes or mills."""

from libc.stdint cimport uint64_t

from kmcore.bits cimport lowest, popcount


cdef extern from * nogil:
    """
    typedef unsigned long long km_lanes __attribute__((vector_size(16), may_alias));
    #define km_in_lanes(set) (*(const km_lanes*)(set))
    """
    # Cython takes this for 64 bits wide, so a set must never be turned into a Python int.
    ctypedef unsigned long long Set "unsigned __int128"
    # A set in one vector register, which makes long runs of unions twice as fast.
    ctypedef unsigned long long Lanes "km_lanes"
    Lanes in_lanes "km_in_lanes" (const Set* members)

ctypedef Set Nodes
ctypedef Set Mills


cdef inline Set only(int member) noexcept nogil:
    return (<Set>1) << member


cdef inline bint has(Set members, int member) noexcept nogil:
    return <uint64_t>(members >> member) & 1


cdef inline bint several(Set members) noexcept nogil:
    return members & (members - 1) != 0


cdef inline int size(Set members) noexcept nogil:
    return popcount(<uint64_t>members) + popcount(<uint64_t>(members >> 64))


cdef inline int first(Set members) noexcept nogil:
    """The lowest member of a set that is not empty."""
    cdef uint64_t low = <uint64_t>members
    return lowest(low if low else <uint64_t>(members >> 64)) + (0 if low else 64)


cdef inline int pop_first(Set* members) noexcept nogil:
    cdef int member = first(members[0])
    members[0] &= members[0] - 1
    return member


cdef inline list listed(Set members):
    cdef list numbers = []
    while members:
        numbers.append(pop_first(&members))
    return numbers

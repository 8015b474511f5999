"""The row in hand, for one ply of retrograde analysis. Every bit says that the hero wins."""

from kmcore.morris.tablebase.indexing cimport Geometry, in_mill
from kmcore.morris.tablebase.nodeset cimport NodeSet, only, rank_in
from kmcore.morris.tablebase.solver.columns cimport Column, Masks, Operation, apply, select
from kmcore.morris.tablebase.solver.simd cimport Vector


cdef struct Context:  # of the row in hand
    const Geometry* geometry
    const Masks* masks
    NodeSet hero
    NodeSet free  # the other nodes
    size_t vectors
    Vector* scratch  # room for two rows


cdef inline Column column_of(const Context* at, int node) noexcept nogil:
    return only(rank_in(at.free, node))


cdef inline bint has_free_mill(const Context* at, int node) noexcept nogil:
    return in_mill(at.geometry, at.free, node)


cdef inline void combine(
    const Context* at, Operation how, Vector* row, const Vector* source,
    Column has, Column lacks, Column flip,
) noexcept nogil:
    apply(how, row, source, select(at.masks, at.vectors, has, lacks, flip))

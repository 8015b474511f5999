"""The hero's steps, of which one must win."""

from libc.string cimport memset

from kmcore.morris.tablebase.indexing cimport MILLS_PER_NODE
from kmcore.morris.tablebase.nodeset cimport NodeSet, extract_bits, only, pop_node
from kmcore.morris.tablebase.solver.columns cimport CLEAR, COPY, OR, Column, has_column, set_column
from kmcore.morris.tablebase.solver.context cimport Context, column_of, combine, has_free_mill
from kmcore.morris.tablebase.solver.permute cimport read_row
from kmcore.morris.tablebase.solver.simd cimport Vector


cdef inline void hero_arrives(
    const Context* at, Vector* out, const Vector* table, NodeSet after, int target
) noexcept nogil:
    """Add the wins by one placement, slide or flight, which leaves the hero with `after`."""
    read_row(at.geometry, at.masks, at.scratch, table, at.hero, after)
    combine(at, OR, out, at.scratch, 0, column_of(at, target), 0)


cdef inline void hero_captures(const Context* at, Vector* out, const Vector* after) noexcept nogil:
    """The hero has closed a mill, and some capture leads to a column of `after`."""
    cdef NodeSet nodes = at.free, mill
    cdef Column piece, column, pieces
    cdef int node, number
    memset(out, 0, at.vectors * sizeof(Vector))
    while nodes:
        node = pop_node(&nodes)
        piece = column_of(at, node)
        if not has_free_mill(at, node):
            combine(at, OR, out, after, piece, 0, piece)
            continue
        combine(at, COPY, at.scratch, after, piece, 0, piece)
        for number in range(MILLS_PER_NODE):
            mill = at.geometry.mills[node][number]
            if not mill & at.hero:
                combine(at, CLEAR, at.scratch, at.scratch, extract_bits(mill, at.free), 0, 0)
        combine(at, OR, out, at.scratch, piece, 0, 0)
    # Mills protect nothing if every piece is in one, and there may be no piece to take.
    for number in range(at.geometry.mill_union_count):
        if not at.geometry.mill_unions[number] & at.hero:
            column = pieces = extract_bits(at.geometry.mill_unions[number], at.free)
            while pieces:
                if has_column(after, column ^ only(pop_node(&pieces))):
                    set_column(out, column)
    if has_column(after, 0):
        set_column(out, 0)

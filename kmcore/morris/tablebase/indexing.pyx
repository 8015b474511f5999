"""Precomputes the geometry, on first use."""

from libc.string cimport memset

from kmcore.memory cimport Memory

from kmcore.morris.rules import topology as boards
from kmcore.morris.rules.symmetry import symmetries_of

cdef Memory shared = None


cdef const Geometry* classic_geometry() except NULL:
    global shared
    cdef Memory memory
    if shared is None:
        memory = Memory(sizeof(Geometry))
        chart_board(<Geometry*>memory.start, boards.TOPOLOGIES["classic"])
        chart_symmetries(<Geometry*>memory.start, symmetries_of(boards.TOPOLOGIES["classic"]))
        rank_sets(<Geometry*>memory.start)
        number_rows(<Geometry*>memory.start)
        if shared is None:  # another thread may have been quicker, and be using its own
            shared = memory
    return <Geometry*>shared.start


def row_count(int pieces):
    """The rows of a table in which the hero has so many pieces on the board."""
    if not 0 <= pieces <= MAX_PIECES:
        raise ValueError(f"a side has 0 to {MAX_PIECES} pieces, not {pieces}")
    return classic_geometry().row_count[pieces]


cdef int chart_board(Geometry* geometry, topology) except -1:
    for first, second in topology.lines:
        geometry.neighbours[first] |= only(second)
        geometry.neighbours[second] |= only(first)
    for node in range(NODES):
        for slot, mill in enumerate(topology.mills_through(node)):
            geometry.mills[node][slot] = sum([only(member) for member in mill])
    unions = {0}
    for mill in topology.mills:
        nodes = sum([only(member) for member in mill])
        unions |= {union | nodes for union in unions if popcount(union | nodes) <= MAX_PIECES}
    assert len(unions) <= MAX_MILL_UNIONS
    for union in sorted(unions - {0}):
        geometry.mill_unions[geometry.mill_union_count] = union
        geometry.mill_union_count += 1
    return 0


cdef int chart_symmetries(Geometry* geometry, list permutations) except -1:
    cdef int symmetry, node, byte
    cdef NodeSet target
    for symmetry, permutation in enumerate(permutations):
        inverse = [permutation.index(node) for node in range(NODES)]
        geometry.inverse[symmetry] = permutations.index(tuple(inverse))
        for node in range(NODES):
            target = only(permutation[node])
            for byte in range(256):
                if byte >> (node % 8) & 1:
                    geometry.images[symmetry][node // 8][byte] |= target
    return 0


cdef void rank_sets(Geometry* geometry) noexcept:
    cdef int[HALF + 1] halves_of_size
    cdef int half, size, ranked = 0
    memset(halves_of_size, 0, sizeof(halves_of_size))
    for half in range(HALF_SETS):
        geometry.rank_of_low_half[half] = halves_of_size[popcount(half)]
        halves_of_size[popcount(half)] += 1
    for size in range(MAX_PIECES + 1):
        for half in range(HALF_SETS):
            geometry.rank_of_high_half[size][half] = ranked
            if popcount(half) <= size:
                ranked += halves_of_size[size - popcount(half)]


cdef void number_rows(Geometry* geometry) noexcept:
    cdef NodeSet nodes
    cdef int size
    for size in range(MAX_PIECES + 1):
        nodes = only(size) - 1
        while nodes <= ALL_NODES:
            if is_least_image(geometry, nodes):
                add_row(geometry, nodes)
            nodes = next_of_same_size(nodes) if nodes else only(NODES)


cdef inline NodeSet next_of_same_size(NodeSet nodes) noexcept:
    """Gosper's hack."""
    cdef NodeSet lowest = nodes & -nodes
    return (nodes + lowest) | ((nodes + lowest) ^ nodes) // lowest >> 2


cdef inline bint is_least_image(const Geometry* geometry, NodeSet nodes) noexcept:
    cdef int symmetry
    for symmetry in range(SYMMETRIES):
        if image(geometry, symmetry, nodes) < nodes:
            return False
    return True


cdef void add_row(Geometry* geometry, NodeSet nodes) noexcept:
    cdef int symmetry, size = popcount(nodes), row = geometry.row_count[size]
    cdef uint32_t rank
    geometry.row_sets[size][row] = nodes
    geometry.row_count[size] += 1
    for symmetry in reversed(range(SYMMETRIES)):  # so that the identity comes last, and stays
        rank = rank_of(geometry, image(geometry, symmetry, nodes))
        geometry.row_codes[rank] = row * SYMMETRIES + geometry.inverse[symmetry]

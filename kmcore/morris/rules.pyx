"""Builds the tables of rules.pxd."""

from libc.string cimport memset

from random import Random

from kmcore.memory cimport Memory
from kmcore.morris.sets cimport listed, only, size


cdef Nodes set_of(nodes):
    cdef Nodes found = 0
    for node in nodes:
        found |= only(node)
    return found


cdef Nodes beside(const Tables* tables, Nodes nodes):
    cdef Nodes found = 0
    for node in listed(nodes):
        found |= tables.nodes[node].neighbours
    return found


cdef void add_mills(Tables* tables, topology):
    cdef int node, mill
    placed = [0] * AXES
    memset(tables.shared_mill, NO_MILL, sizeof(tables.shared_mill))
    for node in range(tables.node_count):
        tables.nodes[node].mill_along = [NO_MILL, NO_MILL, NO_MILL]
    for nodes in topology.mills:
        axis = topology.axis_of(nodes)
        mill = (placed[axis] // 8 * AXES + axis) * 8 + placed[axis] % 8
        placed[axis] += 1
        tables.mills[mill] = set_of(nodes)
        for node in nodes:
            tables.nodes[node].mills |= only(mill)
            tables.nodes[node].mill_along[axis] = mill
            for other in nodes:
                tables.shared_mill[node][other] = mill


cdef void add_squares_and_faces(Tables* tables, topology):
    cdef int index, node
    for index, nodes in enumerate(topology.squares):
        tables.squares[index] = set_of(nodes)
        tables.square_ones |= only(index * SQUARE_BITS)
        for node in nodes:
            tables.nodes[node].square_tally |= only(index * SQUARE_BITS)
    tables.face_count = len(topology.faces)
    for index, nodes in enumerate(topology.faces.values()):
        tables.faces[index] = set_of(nodes)
        for node in nodes:
            tables.nodes[node].face_tally |= <uint64_t>only(index * FACE_BITS)


cdef void add_byte_table(Tables* tables):
    cdef int member, byte
    for byte in range(256):
        for member in range(MAX_MILLS):
            if byte >> member % 8 & 1:
                tables.mill_nodes_by_byte[member // 8][byte] |= tables.mills[member]


cdef void describe_nodes(Tables* tables, rng):
    cdef int number
    cdef Node* node
    for number in range(tables.node_count):
        node = &tables.nodes[number]
        node.bit = only(number)
        node.neighbour_list = (listed(node.neighbours) * 2)[:MAX_NEIGHBOURS]
        node.two_away = node.neighbours | beside(tables, node.neighbours)
        node.keys = [rng.getrandbits(64), rng.getrandbits(64)]
        tables.all_nodes |= node.bit
        if size(node.mills) == AXES:
            tables.frame |= node.bit
        if size(node.neighbours) == MAX_NEIGHBOURS:
            tables.crossings |= node.bit
    tables.near_frame = beside(tables, tables.frame) & ~tables.frame


cdef class Rules:
    """The tables for one of topology.py's boards. They never change, so games share them."""

    def __cinit__(self, topology, bint protect_mills):
        cdef Memory memory = Memory(sizeof(Tables))
        cdef Tables* tables = <Tables*>memory.start
        self.memory = memory
        self.tables = tables
        tables.pieces = topology.pieces
        tables.flies_below = topology.flies_below
        tables.loses_below = topology.loses_below
        tables.protect_mills = protect_mills
        tables.node_count = len(topology.names)
        for start, end in topology.lines:
            tables.nodes[start].neighbours |= only(end)
            tables.nodes[end].neighbours |= only(start)
        add_mills(tables, topology)
        add_squares_and_faces(tables, topology)
        add_byte_table(tables)
        rng = Random(2 * tables.node_count + protect_mills)
        tables.key = rng.getrandbits(64)
        describe_nodes(tables, rng)

"""A quiet position as a strings-and-coins graph, with its chains contracted.

The joints are the nodes. An arc is a safe edge or a whole chain, so it is also one move, and it
may end on the ground, which is the outside of the board. Nothing here depends on the board's size
or orientation, so one network serves every board and needs no symmetries.
"""

from libc.stdint cimport int16_t, uint8_t

from kmcore.dots.rules.bitboard cimport (
    MAX_BOXES, Boxes, Edges, Grid, Valences, boxes_beside, edges_between, safe_edges, sides_of,
    valences_of
)
from kmcore.dots.rules.bitset cimport MAX_EDGES, bit, lsb, pop_lsb, popcount
from kmcore.dots.rules.chains cimport Chain, is_loop, trace_chain

cdef enum End:  # what an arc leads to
    TO_GROUND
    TO_THREE  # a joint of that valence
    TO_FOUR
    TO_ITSELF
    END_KINDS

cdef enum:
    GROUND = MAX_BOXES  # the node number of an end that is no joint
    LENGTHS = 8  # longer chains share the last class, and their excess is a global feature
    GATES = 4  # a safe edge, a chain of one box, of two, and a long one
    SQUARES = 3  # an arc is in up to two cycles of four boxes, which may become loops
    ARC_FEATURES = LENGTHS * SQUARES * END_KINDS * END_KINDS

    # Global features, each the first of a range.
    PARITY = 0  # of the long chain rule
    ODD_SAFE_EDGES = PARITY + 2
    ODD_BOXES = ODD_SAFE_EDGES + 1
    EXCESS_BOXES = ODD_BOXES + 1
    CHAINS = EXCESS_BOXES + MAX_BOXES  # that touch no joint, by length
    LOOPS = CHAINS + LENGTHS
    JOINTS = LOOPS + LENGTHS  # by count
    GLOBAL_FEATURES = JOINTS + MAX_BOXES + 1
    MAX_ACTIVE_GLOBALS = MAX_BOXES + 5


cdef struct Arc:
    int16_t[2] ends
    int16_t[2] features  # as seen from each end
    int16_t gate
    int16_t edge  # the one to draw: in a chain of two, the hard-hearted handout


cdef struct Graph:
    int joint_count
    int arc_count
    int global_count
    int parity
    Arc[MAX_EDGES] arcs
    int16_t[MAX_ACTIVE_GLOBALS] global_features
    uint8_t[MAX_EDGES] arc_at  # by free edge


cdef struct Joints:
    Boxes boxes
    Boxes fours  # those of valence 4
    uint8_t[MAX_EDGES] number  # by box


cdef inline void build_graph(const Grid* grid, Edges free, Graph* graph) noexcept nogil:
    cdef Valences valences = valences_of(grid, free)
    cdef Joints joints
    joints.boxes = valences.joints
    joints.fours = valences.joints & ~boxes_beside(grid, grid.edges ^ free)
    graph.joint_count = graph.arc_count = graph.global_count = 0
    cdef Boxes unnumbered = joints.boxes
    while unnumbered:
        joints.number[pop_lsb(&unnumbered)] = graph.joint_count
        graph.joint_count += 1

    cdef Edges[2] in_squares
    find_squares(grid, free, in_squares)
    cdef Edges safe = safe_edges(grid, free, valences), unvisited = safe, edge
    while unvisited:
        edge = bit(pop_lsb(&unvisited))
        add_arc(
            graph, grid, &joints, Chain(0, edge),
            (edge & in_squares[0] != 0) + (edge & in_squares[1] != 0),
        )

    cdef Chain chain
    cdef int length, excess = 0, long_chains = 0
    cdef bint[3] is_odd = [False, False, False]  # the independent short chains, by length
    unvisited = free ^ safe
    while unvisited:
        chain = trace_chain(grid, free, valences.links, bit(lsb(unvisited)))
        unvisited &= ~chain.edges
        add_arc(graph, grid, &joints, chain, chain.edges & (in_squares[0] | in_squares[1]) != 0)
        length = min(popcount(chain.boxes), LENGTHS - 1)
        excess += popcount(chain.boxes) - length
        if chain.edges & sides_of(grid, joints.boxes):
            continue
        if length <= 2:  # two such chains of one length cancel out
            is_odd[length] ^= True
        elif is_loop(chain):
            add_global(graph, LOOPS + length)
        else:
            add_global(graph, CHAINS + length)
            long_chains += 1
    for length in range(1, 3):
        if is_odd[length]:
            add_global(graph, CHAINS + length)

    # The turns left are the free edges less the open boxes, plus one for each long chain declined.
    cdef int boxes = popcount(valences.joints | valences.links)
    graph.parity = (popcount(free) + boxes + long_chains) % 2
    add_global(graph, PARITY + graph.parity)
    add_global(graph, JOINTS + graph.joint_count)
    add_global(graph, EXCESS_BOXES + excess)
    if popcount(safe) % 2:
        add_global(graph, ODD_SAFE_EDGES)
    if boxes % 2:
        add_global(graph, ODD_BOXES)


cdef inline void find_squares(const Grid* grid, Edges free, Edges* in_squares) noexcept nogil:
    """The edges around inner dots that no line touches, by the end at which that dot lies."""
    cdef int up = grid.cols + 1, left = 2 * grid.cols + 1, right = left + 1, down = left + up
    free &= ~grid.border
    cdef Boxes top_left = grid.boxes & free >> up & free >> left & free >> right & free >> down
    in_squares[0] = top_left << up | top_left << left
    in_squares[1] = top_left << right | top_left << down


cdef inline void add_global(Graph* graph, int feature) noexcept nogil:
    graph.global_features[graph.global_count] = feature
    graph.global_count += 1


cdef inline void add_arc(
    Graph* graph, const Grid* grid, const Joints* joints, Chain chain, int squares
) noexcept nogil:
    cdef Arc* arc = &graph.arcs[graph.arc_count]
    cdef Boxes ends = boxes_beside(grid, chain.edges) & joints.boxes
    cdef int[2] kinds = [TO_GROUND, TO_GROUND]
    cdef int side, box, length = min(popcount(chain.boxes), LENGTHS - 1)
    for side in range(2):
        arc.ends[side] = GROUND
        if ends:
            box = pop_lsb(&ends)
            arc.ends[side] = joints.number[box]
            kinds[side] = TO_FOUR if joints.fours & bit(box) else TO_THREE
    if kinds[1] == TO_GROUND and not chain.edges & grid.border:  # it is a cycle
        arc.ends[1], kinds[1] = arc.ends[0], TO_ITSELF
    cdef int shape = length * SQUARES + squares
    for side in range(2):
        arc.features[side] = (shape * END_KINDS + kinds[side]) * END_KINDS + kinds[1 - side]
    arc.gate = min(length, GATES - 1)
    arc.edge = lsb(chain.edges & edges_between(grid, chain.boxes) or chain.edges)
    while chain.edges:
        graph.arc_at[pop_lsb(&chain.edges)] = graph.arc_count
    graph.arc_count += 1

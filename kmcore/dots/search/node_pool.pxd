"""The nodes of the Monte Carlo search, in a hash table of bounded size."""

from libc.stdint cimport int32_t, uint8_t

from kmcore.dots.rules.bitboard cimport Edges
from kmcore.dots.search.tt cimport fibonacci_hash

cdef enum:
    MAX_BRANCHES = 14  # the network's best moves; the others are pruned
    MAX_NODES = 1 << 16  # 13 MB, which is committed only as it is used
    INDEX_BITS = 15
    NO_NODE = 0  # the first of the pool is never used
    EVICTION_SAMPLE = 8


cdef struct Branch:
    float margin  # the network's estimate until it is visited
    int32_t visits
    uint8_t edge
    uint8_t sacrificed
    uint8_t control_cost


cdef struct Node:
    Edges free
    int32_t next  # in its hash chain
    int32_t visits
    float evaluation
    float margin
    signed char least  # the proven bounds on the margin
    signed char most
    uint8_t count
    uint8_t is_on_path  # of the present playout
    Branch[MAX_BRANCHES] branches


cdef struct Pool:
    Node* nodes
    long added  # ever
    int cursor  # where the next eviction looks
    int32_t[1 << INDEX_BITS] chains


cdef inline int32_t* link_to(Pool* pool, Edges free) noexcept nogil:
    """The link that leads to the position's node, or else the end of its hash chain."""
    cdef int32_t* link = &pool.chains[<int>(fibonacci_hash(free) >> 8 * sizeof(Edges) - INDEX_BITS)]
    while link[0] != NO_NODE and pool.nodes[link[0]].free != free:
        link = &pool.nodes[link[0]].next
    return link


cdef inline Node* find_node(Pool* pool, Edges free) noexcept nogil:
    cdef int number = link_to(pool, free)[0]
    return NULL if number == NO_NODE else &pool.nodes[number]


cdef inline Node* add_node(Pool* pool, Edges free) noexcept nogil:
    """Of a position that has none."""
    pool.added += 1
    cdef int number = pool.added if pool.added < MAX_NODES else evict(pool)
    cdef Node* node = &pool.nodes[number]
    node.free, node.next, node.visits, node.count, node.is_on_path = free, NO_NODE, 1, 0, False
    link_to(pool, free)[0] = number
    return node


cdef inline int evict(Pool* pool) noexcept nogil:
    """Sampled least-frequently-used eviction, so that a search can go on for any time."""
    cdef int victim = NO_NODE, sampled = 0
    while sampled < EVICTION_SAMPLE:
        pool.cursor = pool.cursor % (MAX_NODES - 1) + 1
        if not pool.nodes[pool.cursor].is_on_path:
            if not sampled or pool.nodes[pool.cursor].visits < pool.nodes[victim].visits:
                victim = pool.cursor
            sampled += 1
    link_to(pool, pool.nodes[victim].free)[0] = pool.nodes[victim].next
    return victim

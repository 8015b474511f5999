"""Pattern indices, as in Othello and Go programs: one number for a node's surroundings.

A node's partners are the other two nodes of each of its mills, a neighbour first. Each partner is
a base-3 digit of the index: 0 if it is empty, and otherwise 1 + its player. The mills of which the
node is the middle take the lowest digits, and each kind of node has its own range of indices.

A position updates them incrementally, and the move-ordering policy looks its scores up by them.
"""

cdef enum NodeKind:
    BEND  # the end of two mills
    TEE  # the middle of one mill and the end of another
    CROSS  # the middle of two
    CORNER  # of the cube: the end of three
    EDGE  # of the cube: the middle of one and the end of two

cdef enum:
    NODE_KINDS = 5
    MILL_PATTERNS = 9  # two digits
    TWO_MILL_PATTERNS = MILL_PATTERNS * MILL_PATTERNS
    THREE_MILL_PATTERNS = TWO_MILL_PATTERNS * MILL_PATTERNS
    PATTERNS = 3 * TWO_MILL_PATTERNS + 2 * THREE_MILL_PATTERNS


cdef inline int node_kind(int mills, int middles) noexcept nogil:
    return middles + (<int>CORNER if mills == 3 else <int>BEND)


cdef inline int empty_pattern(int kind) noexcept nogil:
    """The first index of the kind's range."""
    return (
        min(kind, <int>CORNER) * TWO_MILL_PATTERNS
        + max(0, kind - <int>CORNER) * THREE_MILL_PATTERNS
    )

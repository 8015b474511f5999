"""A node's look is one number for its kind and for what stands on its partners.

Its partners are the other two nodes of each of its mills: first a neighbour, then the rest. Each
is a digit in base 3, which is 0 if it is free and otherwise 1 + its player. The mills of which the
node is the middle come first.
"""

cdef enum Kind:
    BEND  # the end of two mills
    TEE  # the middle of one mill and the end of another
    CROSS  # the middle of two
    CORNER  # of the cube: the end of three
    EDGE  # of the cube: the middle of one and the end of two

cdef enum:
    KINDS = 5
    VIEWS = 9  # of one mill
    FLAT_LOOKS = VIEWS * VIEWS  # of each kind with two mills
    FRAME_LOOKS = FLAT_LOOKS * VIEWS
    LOOKS = 3 * FLAT_LOOKS + 2 * FRAME_LOOKS


cdef inline int kind_with(int mills, int middles) noexcept nogil:
    return middles + (<int>CORNER if mills == 3 else <int>BEND)


cdef inline int empty_look(int kind) noexcept nogil:
    return min(kind, <int>CORNER) * FLAT_LOOKS + max(0, kind - <int>CORNER) * FRAME_LOOKS

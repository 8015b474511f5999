"""Splits a move from the captures that are written joined to it."""


def split_captures(list moves not None, Py_ssize_t most):
    """The steps of `moves`, where `a4-a7xd2` is two. Splitting stops at `most` steps."""
    cdef list steps = []
    cdef str move
    cdef Py_UCS4 letter
    cdef Py_ssize_t start, end, index
    cdef bint after_node
    for given in moves:
        move = given if type(given) is str else str.__str__(given)
        start, end, after_node = 0, 0, False
        for index, letter in enumerate(move):
            if after_node and letter in "xX":
                steps.append(move[start:end])
                start = index
                if len(steps) >= most:
                    break
            if not letter.isspace():
                end, after_node = index + 1, letter in "0123456789"
        if len(steps) >= most:
            break
        steps.append(move[start:])
    return steps

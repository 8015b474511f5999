"""The rules of dots and boxes."""

from kmcore.bits cimport bit, pop_lowest, popcount
from kmcore.dots.grid cimport boxes_beside, boxes_closed_by, make_grid


def members(Edges bits):
    """The numbers in a set of edges or boxes, in rising order."""
    cdef list numbers = []
    while bits:
        numbers.append(pop_lowest(&bits))
    return numbers


cdef class Board:
    """A position and the steps that led to it. A step is an edge's number."""

    def __cinit__(self, int rows, int cols, Edges drawn=0, owned=(0, 0), int turn=1):
        self.grid = make_grid(rows, cols)
        self.now.free = self.grid.edges & ~drawn
        self.now.owned_by = owned
        self.now.mover = turn == 2

    @property
    def turn(self):
        return self.now.mover + 1

    @property
    def free(self):
        return self.now.free

    @property
    def drawn_by(self):
        return self.now.drawn_by[0], self.now.drawn_by[1]

    @property
    def owned_by(self):
        return self.now.owned_by[0], self.now.owned_by[1]

    @property
    def open_boxes(self):
        return boxes_beside(&self.grid, self.now.free)

    @property
    def lead(self):
        """How many boxes the player to move is ahead."""
        cdef int mover = self.now.mover
        return popcount(self.now.owned_by[mover]) - popcount(self.now.owned_by[1 - mover])

    @property
    def just_closed(self):
        """The boxes that the last step completed."""
        if not self.steps_made:
            return 0
        cdef Edges was_free = self.history[self.steps_made - 1].free
        return boxes_closed_by(&self.grid, was_free, was_free ^ self.now.free)

    def legal_steps(self):
        return members(self.now.free)

    def push(self, int step):
        if not (0 <= step < MAX_EDGES and self.now.free & bit(step)):
            return False
        self.history[self.steps_made] = self.now
        self.steps_made += 1
        cdef Boxes closed = boxes_closed_by(&self.grid, self.now.free, bit(step))
        self.now.free ^= bit(step)
        self.now.drawn_by[self.now.mover] |= bit(step)
        self.now.owned_by[self.now.mover] |= closed
        if not closed:
            self.now.mover ^= 1
        return True

    def pop(self):
        if not self.steps_made:
            raise IndexError("there is no step to take back")
        self.steps_made -= 1
        self.now = self.history[self.steps_made]

"""The rules of dots and boxes."""

from libc.stdint cimport uint64_t

from kmcore.bits cimport bit, pop_lowest, popcount
from kmcore.dots.grid cimport MAX_BOXES, boxes_beside, boxes_closed_by, make_grid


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

    @property
    def marks(self):
        """The fields EDGES and OWNERS of the position string."""
        cdef char[MAX_EDGES + 1 + MAX_BOXES] marks
        cdef Edges across = self.grid.boxes | self.grid.boxes << 2 * self.grid.cols + 1
        cdef Edges[2] groups = [across, self.grid.edges ^ across]
        cdef Boxes box, boxes = self.grid.boxes
        cdef int group, owner, length = 0
        for group in range(2):
            while groups[group]:
                marks[length] = c"0" if self.now.free & bit(pop_lowest(&groups[group])) else c"1"
                length += 1
        marks[length] = c" "
        while boxes:
            box, length = bit(pop_lowest(&boxes)), length + 1
            owner = (self.now.owned_by[0] & box != 0) + 2 * (self.now.owned_by[1] & box != 0)
            marks[length] = (<const char*>b".12")[owner]
        return marks[:length + 1].decode("ascii")

    def legal_steps(self):
        return members(self.now.free)

    def shuffled_steps(self, uint64_t seed):
        """The legal steps. `random.shuffle` would cost as much as all the rest of a book move."""
        cdef list steps = members(self.now.free)
        cdef int last, chosen
        for last in range(len(steps) - 1, 0, -1):
            seed = seed * 6364136223846793005ULL + 1442695040888963407ULL  # Knuth's generator
            chosen = (seed >> 32) * (last + 1) >> 32
            steps[last], steps[chosen] = steps[chosen], steps[last]
        return steps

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

    def mover(self, int index):
        if not 0 <= index < self.steps_made:
            raise IndexError("no such step has been made")
        return self.history[index].mover + 1

    def pop(self):
        if not self.steps_made:
            raise IndexError("there is no step to take back")
        self.steps_made -= 1
        self.now = self.history[self.steps_made]

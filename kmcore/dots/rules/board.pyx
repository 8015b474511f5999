"""The board: a position on bitboards, with make and unmake."""

from libc.stdint cimport uint64_t

from kmcore.dots.rules.bitboard cimport (
    MAX_BOXES, MAX_SIDE, boxes_beside, boxes_closed_by, make_grid
)
from kmcore.dots.rules.bitset cimport bit, pop_lsb, popcount

LONGEST_SIDE = MAX_SIDE


def bit_indices(Edges bits):
    """Bitboard serialization: the numbers of its edges or boxes, in rising order."""
    cdef list numbers = []
    while bits:
        numbers.append(pop_lsb(&bits))
    return numbers


cdef class Board:
    """A position and the steps that led to it. A step is an edge's number."""

    def __cinit__(self, int rows, int cols, Edges drawn=0, owned=(0, 0), int turn=1):
        self.grid = make_grid(rows, cols)
        self.position.free = self.grid.edges & ~drawn
        self.position.owned_by = owned
        self.position.mover = turn == 2

    @property
    def size(self):
        """The rows and columns of boxes."""
        return self.grid.rows, self.grid.cols

    @property
    def turn(self):
        return self.position.mover + 1

    @property
    def free(self):
        return self.position.free

    @property
    def drawn_by(self):
        return self.position.drawn_by[0], self.position.drawn_by[1]

    @property
    def owned_by(self):
        return self.position.owned_by[0], self.position.owned_by[1]

    @property
    def open_boxes(self):
        """The boxes that are not yet captured."""
        return boxes_beside(&self.grid, self.position.free)

    @property
    def lead(self):
        """How many boxes the player to move is ahead."""
        cdef const Boxes* owned_by = self.position.owned_by
        cdef int mover = self.position.mover
        return popcount(owned_by[mover]) - popcount(owned_by[1 - mover])

    @property
    def just_closed(self):
        """The boxes that the last step completed."""
        if not self.ply:
            return 0
        return boxes_closed_by(
            &self.grid, self.position.free, bit(self.undo_stack[self.ply - 1].step)
        )

    @property
    def marks(self):
        """The fields EDGES and OWNERS of the position string."""
        cdef char[MAX_EDGES + 1 + MAX_BOXES] marks
        cdef Edges horizontals = self.grid.boxes | self.grid.boxes << 2 * self.grid.cols + 1
        cdef Edges[2] groups = [horizontals, self.grid.edges ^ horizontals]
        cdef Edges free = self.position.free
        cdef const Boxes* owned_by = self.position.owned_by
        cdef Boxes box, boxes = self.grid.boxes
        cdef int group, owner, length = 0
        for group in range(2):
            while groups[group]:
                marks[length] = c"0" if free & bit(pop_lsb(&groups[group])) else c"1"
                length += 1
        marks[length] = c" "
        while boxes:
            box, length = bit(pop_lsb(&boxes)), length + 1
            owner = (owned_by[0] & box != 0) + 2 * (owned_by[1] & box != 0)
            marks[length] = (<const char*>b".12")[owner]
        return marks[:length + 1].decode("ascii")

    def copy(self):
        """The position, without the steps that led to it."""
        cdef Board twin = Board(self.grid.rows, self.grid.cols)
        twin.position = self.position
        return twin

    def legal_steps(self):
        return bit_indices(self.position.free)

    def shuffled_steps(self, uint64_t seed):
        """A Fisher-Yates shuffle. `random.shuffle` would double the cost of a book move."""
        cdef list steps = bit_indices(self.position.free)
        cdef int last, chosen
        for last in range(len(steps) - 1, 0, -1):
            seed = seed * 6364136223846793005ULL + 1442695040888963407ULL  # Knuth's MMIX LCG
            chosen = (seed >> 32) * (last + 1) >> 32
            steps[last], steps[chosen] = steps[chosen], steps[last]
        return steps

    def push(self, int step):
        if not (0 <= step < MAX_EDGES and self.position.free & bit(step)):
            return False
        self.undo_stack[self.ply] = Undo(step, self.position.mover)
        self.ply += 1
        cdef Boxes closed = boxes_closed_by(&self.grid, self.position.free, bit(step))
        self.position.free ^= bit(step)
        self.position.drawn_by[self.position.mover] |= bit(step)
        self.position.owned_by[self.position.mover] |= closed
        if not closed:
            self.position.mover ^= 1
        return True

    def pop(self):
        if not self.ply:
            raise IndexError("there is no step to take back")
        self.ply -= 1
        cdef Undo undo = self.undo_stack[self.ply]
        self.position.free |= bit(undo.step)
        self.position.drawn_by[undo.mover] ^= bit(undo.step)
        self.position.owned_by[undo.mover] &= ~boxes_beside(&self.grid, bit(undo.step))
        self.position.mover = undo.mover

    def mover(self, int index):
        if not 0 <= index < self.ply:
            raise IndexError("no such step has been made")
        return self.undo_stack[index].mover + 1

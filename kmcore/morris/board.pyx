"""A Morris position and the steps that led to it."""

from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.unicode cimport PyUnicode_DecodeASCII
from libc.stdint cimport int64_t

from kmcore.morris.position cimport Army, clear_position, has_pieces, put, take_stock
from kmcore.morris.rules cimport MAX_NODES, SQUARE_CAPTURES
from kmcore.morris.sets cimport Nodes, has, pop_first
from kmcore.morris.steps cimport (
    BLOCKED,
    CAPTURE,
    HAND,
    MAX_STEPS,
    PLAYING,
    STEP_BASE,
    STEP_CODES,
    Step,
    ending_of,
    has_won,
    is_legal,
    list_steps,
    make_step,
)

from kmcore.errors import InvalidPositionError

cdef enum:
    FIRST_CAPACITY = 64

# A step is the number origin * ORIGIN_UNIT + target. An origin is a node, or one of the other two.
ORIGIN_UNIT = STEP_BASE
FROM_HAND = HAND
CAPTURING = CAPTURE

cdef tuple REASONS = (None, "ko", "too_few_pieces", "blocked", "repetition", "no_progress")
cdef tuple PHASES = ("place", "move", "fly")


cdef Position set_up(const Tables* tables, str marks, int turn, in_hand, owed, quiet) except *:
    cdef Position position
    cdef int node, player
    if len(marks) != tables.node_count:
        message = f"NODES has {len(marks)} marks, but this board has {tables.node_count} nodes"
        raise InvalidPositionError(message)
    clear_position(tables, &position)
    for player in range(2):
        for node in range(tables.node_count):
            if marks[node] == "12"[player]:
                put(tables, &position, player, node)
        total = position.armies[player].on_board + in_hand[player]
        if in_hand[player] < 0 or total > tables.pieces:
            message = f"player {player + 1} has {total} pieces, but starts with {tables.pieces}"
            raise InvalidPositionError(message)
        position.armies[player].in_hand = in_hand[player]
        take_stock(tables, &position.armies[player])
    position.mover = turn == 2
    position.quiet = quiet
    if not 0 <= owed <= SQUARE_CAPTURES:
        raise InvalidPositionError(f"OWED is {owed}, but can be at most {SQUARE_CAPTURES}")
    if owed > position.armies[1 - position.mover].on_board:
        raise InvalidPositionError(f"OWED is {owed}, more than the enemy has on the board")
    if has_won(tables, &position, 0) and has_won(tables, &position, 1):
        raise InvalidPositionError("both players have lost")
    if not (has_won(tables, &position, 0) or has_won(tables, &position, 1)):
        position.owed = owed
    return position


cdef Ending ending_in_array(const Tables* tables, const Position* position) noexcept:
    """For a position that follows its predecessors in an array."""
    cdef const Army* earlier
    cdef int back, repeats = 0
    for back in range(4, position.reversible + 1, 2):
        earlier = &position[-back].armies[0]
        repeats += has_pieces(position, earlier[0].pieces, earlier[1].pieces)
    return ending_of(tables, position, repeats)


cdef int64_t count_lines(const Tables* tables, Position* position, int steps_left) noexcept:
    cdef Step[MAX_STEPS] steps
    cdef int64_t lines = 0
    if ending_in_array(tables, position) != PLAYING:
        return 0
    cdef int index, count = list_steps(tables, position, steps)
    if steps_left == 1:
        return count
    for index in range(count):
        position[1] = position[0]
        make_step(tables, position + 1, steps[index])
        lines += count_lines(tables, position + 1, steps_left - 1)
    return lines


cdef class Board:
    """Knows the rules, but not the names of things."""

    def __cinit__(self, Rules rules not None, str marks not None, turn, in_hand, owed, quiet):
        self.rules = rules
        self.tables = rules.tables
        self._make_room(1)
        self.now[0] = set_up(self.tables, marks, turn, in_hand, owed, quiet)
        self._ending = ending_in_array(self.tables, self.now)

    def __dealloc__(self):
        PyMem_Free(self.history)

    cdef int _make_room(self, int steps) except -1:
        cdef Py_ssize_t made = self.now - self.history
        if made + steps < self.capacity:
            return 0
        cdef Py_ssize_t capacity = max(FIRST_CAPACITY, 2 * (made + steps))
        cdef Position* history = <Position*>PyMem_Realloc(self.history, capacity * sizeof(Position))
        if history == NULL:
            raise MemoryError
        self.history, self.now, self.capacity = history, history + made, capacity
        return 0

    @property
    def turn(self):
        return self.now.mover + 1

    @property
    def marks(self):
        """A dot, 1 or 2 for each node."""
        cdef char[MAX_NODES] marks
        cdef int node, owner
        for node in range(self.tables.node_count):
            owner = has(self.now.armies[0].pieces, node) + 2 * has(self.now.armies[1].pieces, node)
            marks[node] = (<const char*>b".12")[owner]
        return PyUnicode_DecodeASCII(marks, self.tables.node_count, NULL)

    @property
    def in_hand(self):
        return [self.now.armies[0].in_hand, self.now.armies[1].in_hand]

    @property
    def on_board(self):
        return [self.now.armies[0].on_board, self.now.armies[1].on_board]

    @property
    def phases(self):
        return [PHASES[self.now.armies[player].gait] for player in range(2)]

    @property
    def owed(self):
        return self.now.owed

    @property
    def quiet(self):
        return self.now.quiet

    @property
    def ending(self):
        """Why the game is over, or None while it is not."""
        return REASONS[<int>self._ending]

    @property
    def winner(self):
        if self._ending == BLOCKED:
            return 2 - self.now.mover
        if has_won(self.tables, self.now, 0):
            return 1
        return 2 if has_won(self.tables, self.now, 1) else None

    def owners(self, list names not None):
        """The player on each taken node, under the node's name."""
        cdef Nodes taken = self.now.armies[0].pieces | self.now.armies[1].pieces
        cdef int node
        owners = {}
        while taken:
            node = pop_first(&taken)
            owners[names[node]] = 1 + has(self.now.armies[1].pieces, node)
        return owners

    def legal_steps(self):
        cdef Step[MAX_STEPS] steps
        cdef int count = list_steps(self.tables, self.now, steps) if self._ending == PLAYING else 0
        return [steps[index] for index in range(count)]

    def push(self, int step):
        if self._ending != PLAYING or not 0 <= step < STEP_CODES:
            return False
        if not is_legal(self.tables, self.now, step):
            return False
        self._make_room(1)
        self.now[1] = self.now[0]
        self.now += 1
        make_step(self.tables, self.now, step)
        self._ending = ending_in_array(self.tables, self.now)
        return True

    def mover(self, int index):
        if not 0 <= index < self.now - self.history:
            raise IndexError("no such step has been made")
        return self.history[index].mover + 1

    def pop(self):
        if self.now == self.history:
            raise IndexError("there is no step to take back")
        self.now -= 1
        self._ending = PLAYING

    def perft(self, int steps):
        """The number of ways to make that many steps, for checking against published counts."""
        if not 1 <= steps <= FIRST_CAPACITY:
            raise ValueError(f"steps must be from 1 to {FIRST_CAPACITY}")
        self._make_room(steps)
        return count_lines(self.tables, self.now, steps)

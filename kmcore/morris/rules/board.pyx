"""A position and its history, for Python: push, pop, legal steps and perft."""

from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.unicode cimport PyUnicode_DecodeASCII
from libc.stdint cimport int64_t

from kmcore.morris.rules.bitboard cimport Bitboard, contains, pop_lsb
from kmcore.morris.rules.movegen cimport apply_step, generate_legal, is_legal
from kmcore.morris.rules.outcome cimport BLOCKED, ONGOING, has_won, outcome_of
from kmcore.morris.rules.position cimport Side, clear_position, has_pieces, put_piece, update_phase
from kmcore.morris.rules.step cimport CAPTURE, HAND, MAX_STEPS, STEP_BASE, STEP_CODES, Step
from kmcore.morris.rules.tables cimport MAX_NODES, SQUARE_CAPTURES

from kmcore.errors import InvalidPositionError

cdef enum:
    INITIAL_CAPACITY = 64

# A step is the number origin * ORIGIN_UNIT + target. An origin is a node, or one of the other two.
ORIGIN_UNIT = STEP_BASE
FROM_HAND = HAND
CAPTURING = CAPTURE

cdef tuple OUTCOME_NAMES = (None, "ko", "too_few_pieces", "blocked", "repetition", "no_progress")
cdef tuple PHASE_NAMES = ("place", "move", "fly")

cdef tuple STEP_OBJECTS = tuple(range(STEP_CODES))  # so that listing steps allocates none


cdef Position set_up(const Tables* tables, str marks, int turn, in_hand, owed, quiet) except *:
    """From the fields of a position string."""
    cdef Position pos
    cdef int node, player
    if len(marks) != tables.node_count:
        raise InvalidPositionError.of(
            "morris_position_length", found=len(marks), needed=tables.node_count
        )
    clear_position(tables, &pos)
    for player in range(2):
        for node in range(tables.node_count):
            if marks[node] == "12"[player]:
                put_piece(tables, &pos, player, node)
        total = pos.sides[player].on_board + in_hand[player]
        if in_hand[player] < 0 or total > tables.pieces:
            raise InvalidPositionError.of(
                "too_many_pieces", player=player + 1, found=total, most=tables.pieces
            )
        pos.sides[player].in_hand = in_hand[player]
        update_phase(tables, &pos.sides[player])
    pos.side_to_move = turn == 2
    pos.no_progress = quiet
    if not 0 <= owed <= SQUARE_CAPTURES:
        raise InvalidPositionError.of("too_many_owed", found=owed, most=<int>SQUARE_CAPTURES)
    if owed > pos.sides[1 - pos.side_to_move].on_board:
        raise InvalidPositionError.of("owed_beyond_board", found=owed)
    if has_won(tables, &pos, 0) and has_won(tables, &pos, 1):
        raise InvalidPositionError.of("both_lost")
    if not (has_won(tables, &pos, 0) or has_won(tables, &pos, 1)):
        pos.captures_owed = owed
    return pos


cdef Outcome outcome_with_history(const Tables* tables, const Position* pos) noexcept:
    """`pos` must follow its predecessors in an array."""
    cdef const Side* earlier
    cdef int back, repetitions = 0
    for back in range(4, pos.reversible_plies + 1, 2):
        earlier = &pos[-back].sides[0]
        repetitions += has_pieces(pos, earlier[0].pieces, earlier[1].pieces)
    return outcome_of(tables, pos, repetitions)


cdef int64_t count_leaves(const Tables* tables, Position* pos, int plies) noexcept:
    cdef Step[MAX_STEPS] steps
    cdef int64_t leaves = 0
    if outcome_with_history(tables, pos) != ONGOING:
        return 0
    cdef int index, count = generate_legal(tables, pos, steps)
    if plies == 1:  # bulk counting
        return count
    for index in range(count):
        pos[1] = pos[0]
        apply_step(tables, pos + 1, steps[index])
        leaves += count_leaves(tables, pos + 1, plies - 1)
    return leaves


cdef class Board:
    """Knows nodes and steps only as numbers. notation.py names them."""

    def __cinit__(self, Rules rules not None, str marks not None, turn, in_hand, owed, quiet):
        self.rules = rules
        self.tables = rules.tables
        self._reserve(1)
        self.pos[0] = set_up(self.tables, marks, turn, in_hand, owed, quiet)
        self.outcome = outcome_with_history(self.tables, self.pos)

    def __dealloc__(self):
        PyMem_Free(self.history)

    cdef int _reserve(self, int plies) except -1:
        cdef Py_ssize_t made = self.pos - self.history
        if made + plies < self.capacity:
            return 0
        cdef Py_ssize_t capacity = max(INITIAL_CAPACITY, 2 * (made + plies))
        cdef Position* history = <Position*>PyMem_Realloc(self.history, capacity * sizeof(Position))
        if history == NULL:
            raise MemoryError
        self.history, self.pos, self.capacity = history, history + made, capacity
        return 0

    @property
    def turn(self):
        return self.pos.side_to_move + 1

    @property
    def marks(self):
        """A dot, 1 or 2 for each node."""
        cdef const Side* sides = self.pos.sides
        cdef char[MAX_NODES] marks
        cdef int node, owner
        for node in range(self.tables.node_count):
            owner = contains(sides[0].pieces, node) + 2 * contains(sides[1].pieces, node)
            marks[node] = (<const char*>b".12")[owner]
        return PyUnicode_DecodeASCII(marks, self.tables.node_count, NULL)

    @property
    def in_hand(self):
        return [self.pos.sides[0].in_hand, self.pos.sides[1].in_hand]

    @property
    def on_board(self):
        return [self.pos.sides[0].on_board, self.pos.sides[1].on_board]

    @property
    def phases(self):
        return [PHASE_NAMES[self.pos.sides[player].phase] for player in range(2)]

    @property
    def owed(self):
        return self.pos.captures_owed

    @property
    def quiet(self):
        """The no-progress count."""
        return self.pos.no_progress

    @property
    def ending(self):
        """Why the game is over, or None while it is not."""
        return OUTCOME_NAMES[<int>self.outcome]

    @property
    def winner(self):
        if self.outcome == BLOCKED:
            return 2 - self.pos.side_to_move
        if has_won(self.tables, self.pos, 0):
            return 1
        return 2 if has_won(self.tables, self.pos, 1) else None

    def owners(self, list names not None):
        """The player on each occupied node, under the node's name."""
        cdef Bitboard occupied = self.pos.sides[0].pieces | self.pos.sides[1].pieces
        cdef int node
        owners = {}
        while occupied:
            node = pop_lsb(&occupied)
            owners[names[node]] = 1 + contains(self.pos.sides[1].pieces, node)
        return owners

    def legal_steps(self):
        cdef Step[MAX_STEPS] steps
        if self.outcome != ONGOING:
            return []
        cdef int count = generate_legal(self.tables, self.pos, steps)
        return [STEP_OBJECTS[steps[index]] for index in range(count)]

    def push(self, int step):
        """Make a step if it is legal, and say whether it was."""
        if self.outcome != ONGOING or not 0 <= step < STEP_CODES:
            return False
        if not is_legal(self.tables, self.pos, step):
            return False
        self._reserve(1)
        self.pos[1] = self.pos[0]
        self.pos += 1
        apply_step(self.tables, self.pos, step)
        self.outcome = outcome_with_history(self.tables, self.pos)
        return True

    def mover(self, int index):
        """The player who made that step of the history."""
        if not 0 <= index < self.pos - self.history:
            raise IndexError("no such step has been made")
        return self.history[index].side_to_move + 1

    def pop(self):
        if self.pos == self.history:
            raise IndexError("there is no step to take back")
        self.pos -= 1
        self.outcome = ONGOING

    def perft(self, int steps):
        """The leaves of the game tree at that depth, to check move generation."""
        if not 1 <= steps <= INITIAL_CAPACITY:
            raise ValueError(f"steps must be from 1 to {INITIAL_CAPACITY}")
        self._reserve(steps)
        return count_leaves(self.tables, self.pos, steps)

"""The heuristic search, for when no proof fits the budget.

Fail-soft negamax alpha-beta with iterative deepening, a transposition table of its own, and the
history heuristic. A ply is a whole turn, and scores are margins over the open boxes.
"""

from libc.stdint cimport int16_t, uint8_t

from kmcore.bits cimport bit, lsb64, popcount
from kmcore.budget cimport Budget, Meter, spend_node
from kmcore.dots.rules.bitboard cimport MAX_EDGES, Edges, Grid, boxes_beside, boxes_closed_by
from kmcore.dots.rules.board cimport Board
from kmcore.dots.rules.chains cimport Chain
from kmcore.dots.search.evaluate cimport BOX, evaluate
from kmcore.dots.search.movegen cimport NO_STEP, Move, generate_moves, move_margin
from kmcore.dots.search.quiescence cimport forced_capture, resolve_captures
from kmcore.dots.search.step_list cimport StepList, read_steps
from kmcore.dots.search.tt cimport fibonacci_hash
from kmcore.memory cimport Memory

cdef enum:
    INFINITE = 1000
    TABLE_BITS = 17  # 2 MiB
    HISTORY_MAX = 1 << 20


cdef struct Entry:  # of the transposition table, which is direct-mapped and always replaces
    Edges free
    int16_t lower
    int16_t upper
    uint8_t depth
    uint8_t best_edge


cdef struct RootStep:
    int edge
    int captured  # if any, the same player moves again
    Move move  # what the next player to move must answer
    int margin


cdef class HeuristicSearch:
    """Ranks the steps of a board, as it stood when this was made."""

    cdef Grid grid
    cdef Edges free
    cdef Budget budget
    cdef Meter* meter
    cdef Memory table
    cdef int[MAX_EDGES] history
    cdef readonly int depth

    def __cinit__(self, Board board not None, Budget budget not None):
        self.grid = board.grid
        self.free = board.position.free
        self.budget = budget
        self.meter = &budget.meter
        self.table = Memory(sizeof(Entry) << TABLE_BITS)

    def rank(self, steps, int top):
        """MultiPV: the best `top` of `steps` as (step, margin in boxes). Ties keep their order."""
        cdef StepList given = read_steps(self.free, steps)
        cdef RootStep[MAX_EDGES] root
        cdef int index
        for index in range(given.count):
            root[index] = self.root_step(given.edge[index])
        top = min(max(top, 1), given.count)
        with nogil:
            self.iterative_deepening(root, given.count, top)
        return [(root[index].edge, self.in_boxes(root[index].margin)) for index in range(top)]

    def principal_variation(self, int step):
        """`step` and the play expected after it, as far as the transposition table has it."""
        cdef Edges free = self.free, capture
        cdef Chain reserved
        pv = []
        while 0 <= step < MAX_EDGES and free & bit(step):
            pv.append(step)
            free ^= bit(step)
            capture = forced_capture(&self.grid, free, &reserved)
            if capture:
                step = lsb64(capture)
            elif self.tt_entry(free).free == free:
                step = self.tt_entry(free).best_edge
        return pv

    cdef int in_boxes(self, int margin):
        """Round to a margin that the game could end with: it has the parity of the open boxes."""
        cdef int boxes = popcount(boxes_beside(&self.grid, self.free))
        return 2 * round((boxes + margin / <double>BOX) / 2) - boxes

    cdef RootStep root_step(self, int edge) noexcept:
        cdef RootStep step
        step.edge, step.margin = edge, 0
        step.captured = popcount(boxes_closed_by(&self.grid, self.free, bit(edge)))
        step.move = resolve_captures(&self.grid, self.free ^ bit(edge))
        return step

    cdef void iterative_deepening(self, RootStep* root, int count, int top) noexcept nogil:
        """Sort `root` by the last iteration that finishes. The first only evaluates, so it does."""
        cdef RootStep[MAX_EDGES] ranked
        cdef RootStep step
        cdef int depth, index, place, alpha
        for depth in range(popcount(self.free)):
            for index in range(count):
                step = root[index]
                alpha = ranked[top - 1].margin if index >= top else -INFINITE
                if step.captured:
                    step.margin = step.captured * BOX - self.search_move(
                        &step.move, depth, -INFINITE, step.captured * BOX - alpha
                    )
                else:
                    step.margin = self.search_move(&step.move, depth, alpha, INFINITE)
                if depth and self.meter.spent:
                    return
                place = index  # a stable insertion sort
                while place and ranked[place - 1].margin < step.margin:
                    ranked[place] = ranked[place - 1]
                    place -= 1
                ranked[place] = step
            for index in range(count):
                root[index] = ranked[index]
            self.depth = depth + 1

    cdef int search_move(self, const Move* move, int depth, int alpha, int beta) noexcept nogil:
        """The margin for the player who makes `move`."""
        cdef int sacrificed = move.sacrificed * BOX, cost = move.control_cost * BOX, child
        if not depth:
            child = evaluate(&self.grid, move.child)
        elif not move.control_cost:
            child = self.search(move.child, depth, -beta - sacrificed, -alpha - sacrificed)
        elif cost - sacrificed <= alpha:
            # No loony move scores more than this, whatever its child is worth.
            return cost - sacrificed
        else:
            # The opponent may take either side of the child, so alpha bounds the window both ways.
            child = self.search(
                move.child, depth, alpha + sacrificed - 2 * cost, -alpha - sacrificed
            )
        return move_margin(move, child, BOX)

    cdef int search(self, Edges free, int depth, int alpha, int beta) noexcept nogil:
        if not free:
            return 0
        # 1. Transposition table probe.
        cdef Entry* entry = self.tt_entry(free)
        cdef int tt_edge = entry.best_edge if entry.free == free else NO_STEP
        if entry.free == free and entry.depth >= depth:
            if entry.lower >= beta or entry.lower == entry.upper:
                return entry.lower
            if entry.upper <= alpha:
                return entry.upper

        # 2. The move loop, until a beta cutoff.
        cdef Move[MAX_EDGES] moves
        cdef int count = generate_moves(&self.grid, free, True, moves)
        cdef int index, margin, best = -INFINITE, best_edge = 0
        for index in range(count):
            self.pick_best(moves + index, count - index, tt_edge)
            if spend_node(self.meter):
                return 0
            margin = self.search_move(&moves[index], depth - 1, max(alpha, best), beta)
            if margin > best:
                best, best_edge = margin, moves[index].edge
            if best >= beta:
                self.history[best_edge] = min(self.history[best_edge] + depth, HISTORY_MAX)
                break

        # 3. Transposition table store.
        if not self.meter.spent:
            entry[0] = Entry(
                free,
                best if best > alpha else -INFINITE,
                best if best < beta else INFINITE,
                depth,
                best_edge,
            )
        return best

    cdef inline Entry* tt_entry(self, Edges free) noexcept nogil:
        return <Entry*>self.table.start + (fibonacci_hash(free) >> (64 - TABLE_BITS))

    cdef inline void pick_best(self, Move* moves, int count, int tt_edge) noexcept nogil:
        """Move ordering: the table's move, then the smallest sacrifice, with ties by history."""
        cdef int index, priority, best = 0, best_priority = -MAX_EDGES * HISTORY_MAX
        for index in range(count):
            if moves[index].edge == tt_edge:
                best = index
                break
            priority = self.history[moves[index].edge] - moves[index].sacrificed * HISTORY_MAX
            if priority > best_priority:
                best, best_priority = index, priority
        moves[0], moves[best] = moves[best], moves[0]

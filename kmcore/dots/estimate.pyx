"""The search for when no proof fits the budget: alpha-beta, deepened one turn at a time."""

from libc.stdint cimport int16_t, uint8_t

from kmcore.bits cimport bit, lowest, popcount
from kmcore.budget cimport Budget, Meter, spend_node
from kmcore.dots.board cimport Board
from kmcore.dots.chains cimport Run
from kmcore.dots.evaluation cimport BOX, evaluate
from kmcore.dots.grid cimport MAX_EDGES, Edges, Grid, boxes_beside, boxes_closed_by
from kmcore.dots.offers cimport (
    Offer, harmless_capture, list_offers, margin_for_giver, standing_offer
)
from kmcore.dots.table cimport scramble
from kmcore.memory cimport Memory

cdef enum:
    INFINITE = 1000
    TABLE_BITS = 17  # 2 MiB
    HISTORY_LIMIT = 1 << 20


cdef struct Entry:
    Edges free
    int16_t lower
    int16_t upper
    uint8_t depth
    uint8_t best_edge


cdef struct RootStep:
    int edge
    int closed  # the boxes that it closes, and so whether the mover goes on
    Offer offer
    int margin


cdef class Estimator:
    """Ranks the steps of a board as it stood when this was made."""

    cdef Grid grid
    cdef Edges free
    cdef Budget budget
    cdef Meter* meter
    cdef Memory table
    cdef int[MAX_EDGES] history
    cdef readonly int depth

    def __cinit__(self, Board board not None, Budget budget not None):
        self.grid = board.grid
        self.free = board.now.free
        self.budget = budget
        self.meter = &budget.meter
        self.table = Memory(sizeof(Entry) << TABLE_BITS)

    def rank(self, steps, int top):
        """The best `top` of `steps` as (step, margin in boxes). Ties keep the order given."""
        cdef RootStep[MAX_EDGES] root
        cdef int count = 0
        cdef Edges unlisted = self.free
        for step in steps:
            if not (0 <= step < MAX_EDGES and unlisted & bit(step)):
                raise ValueError(f"edge {step} is not free")
            unlisted ^= bit(step)
            root[count] = self.root_step(step)
            count += 1
        top = min(max(top, 1), count)
        with nogil:
            self.deepen(root, count, top)
        cdef int index
        return [(root[index].edge, self.in_boxes(root[index].margin)) for index in range(top)]

    def line(self, int step):
        """`step` and the play expected after it, as far as the table remembers."""
        cdef Edges free = self.free, capture
        cdef Run held
        line = []
        while 0 <= step < MAX_EDGES and free & bit(step):
            line.append(step)
            free ^= bit(step)
            capture = harmless_capture(&self.grid, free, &held)
            if capture:
                step = lowest(capture)
            elif self.entry_for(free).free == free:
                step = self.entry_for(free).best_edge
        return line

    cdef int in_boxes(self, int margin):
        """The nearest margin that the open boxes can really be split by."""
        cdef int boxes = popcount(boxes_beside(&self.grid, self.free))
        return 2 * round((boxes + margin / <double>BOX) / 2) - boxes

    cdef RootStep root_step(self, int edge) noexcept:
        cdef RootStep step
        step.edge, step.margin = edge, 0
        step.closed = popcount(boxes_closed_by(&self.grid, self.free, bit(edge)))
        step.offer = standing_offer(&self.grid, self.free ^ bit(edge))
        return step

    cdef void deepen(self, RootStep* root, int count, int top) noexcept nogil:
        cdef RootStep[MAX_EDGES] ranked
        cdef RootStep step
        cdef int depth, index, place, alpha
        # Depth 0 only evaluates, so it always finishes and there is always an answer.
        for depth in range(popcount(self.free)):
            for index in range(count):
                step = root[index]
                alpha = ranked[top - 1].margin if index >= top else -INFINITE
                if step.closed:
                    step.margin = step.closed * BOX - self.search_offer(
                        &step.offer, depth, -INFINITE, step.closed * BOX - alpha
                    )
                else:
                    step.margin = self.search_offer(&step.offer, depth, alpha, INFINITE)
                if depth and self.meter.spent:
                    return
                place = index
                while place and ranked[place - 1].margin < step.margin:
                    ranked[place] = ranked[place - 1]
                    place -= 1
                ranked[place] = step
            for index in range(count):
                root[index] = ranked[index]
            self.depth = depth + 1

    cdef int search_offer(self, const Offer* offer, int depth, int alpha, int beta) noexcept nogil:
        """The margin for the player who makes `offer`."""
        cdef int given = offer.boxes * BOX, declined = offer.decline * BOX, rest
        if not depth:
            rest = evaluate(&self.grid, offer.rest)
        elif not offer.decline:
            rest = self.search(offer.rest, depth, -beta - given, -alpha - given)
        elif declined - given <= alpha:
            return declined - given
        else:
            # The receiver may take either side of the rest, so both ends of the window matter.
            rest = self.search(offer.rest, depth, alpha + given - 2 * declined, -alpha - given)
        return margin_for_giver(offer, rest, BOX)

    cdef int search(self, Edges free, int depth, int alpha, int beta) noexcept nogil:
        if not free:
            return 0
        cdef Entry* entry = self.entry_for(free)
        cdef int remembered = entry.best_edge if entry.free == free else -1
        if entry.free == free and entry.depth >= depth:
            if entry.lower >= beta or entry.lower == entry.upper:
                return entry.lower
            if entry.upper <= alpha:
                return entry.upper

        cdef Offer[MAX_EDGES] offers
        cdef int count = list_offers(&self.grid, free, True, offers)
        cdef int index, margin, best = -INFINITE, best_edge = 0
        for index in range(count):
            self.bring_forward(offers + index, count - index, remembered)
            if spend_node(self.meter):
                return 0
            margin = self.search_offer(&offers[index], depth - 1, max(alpha, best), beta)
            if margin > best:
                best, best_edge = margin, offers[index].edge
            if best >= beta:
                self.history[best_edge] = min(self.history[best_edge] + depth, HISTORY_LIMIT)
                break
        if not self.meter.spent:
            entry[0] = Entry(
                free,
                best if best > alpha else -INFINITE,
                best if best < beta else INFINITE,
                depth,
                best_edge,
            )
        return best

    cdef inline Entry* entry_for(self, Edges free) noexcept nogil:
        return <Entry*>self.table.start + (scramble(free) >> (64 - TABLE_BITS))

    cdef inline void bring_forward(self, Offer* offers, int count, int remembered) noexcept nogil:
        """The table's step first; then small offers before large, and old cut-offs first."""
        cdef int index, promise, best = 0, best_promise = -MAX_EDGES * HISTORY_LIMIT
        for index in range(count):
            if offers[index].edge == remembered:
                best = index
                break
            promise = self.history[offers[index].edge] - offers[index].boxes * HISTORY_LIMIT
            if promise > best_promise:
                best, best_promise = index, promise
        offers[0], offers[best] = offers[best], offers[0]

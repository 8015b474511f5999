"""The whole search, as one unit for the C compiler. setup.py builds it three times: for any board
and CPU, and then tuned for each board.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from kmcore.memory cimport Memory
from kmcore.morris.charting cimport chart
from kmcore.morris.context cimport MAX_APPRAISALS, MAX_PLY, Appraisal, Context
from kmcore.morris.descent cimport visits_to
from kmcore.morris.position cimport Position, clear_position, put, take_stock
from kmcore.morris.pruning cimport tabulate_reductions
from kmcore.morris.root cimport rank_steps
from kmcore.morris.rules cimport MAX_NODES, QUIET_LIMIT, Tables
from kmcore.morris.sets cimport Nodes, pop_first
from kmcore.morris.steps cimport CAPTURE, NO_STEP, step_from
from kmcore.morris.task cimport Solver, Start, Task

cdef enum:
    APPRAISALS_PER_BUCKET = 16  # so that a short search has few to clear


cdef void set_root(Context* context, const Start* start) noexcept nogil:
    cdef Position* root = &context.frames[0].position
    cdef Nodes pieces
    cdef int player, back
    context.start = start
    clear_position(context.tables, root)
    root.mover, root.owed = start.mover, start.owed
    root.quiet, root.reversible = start.quiet, start.reversible
    for player in range(2):
        root.armies[player].in_hand = start.in_hand[player]
        pieces = <Nodes>start.layouts[0].pieces[player]
        while pieces:
            put(context.tables, root, player, pop_first(&pieces))
        take_stock(context.tables, &root.armies[player])
    memset(context.visits, 0, sizeof(context.visits))
    for back in range(start.reversible + 1):
        context.keys[QUIET_LIMIT - back] = start.layouts[back].key
        visits_to(context, start.layouts[back].key)[0] = 1


cdef void clear_memories(Context* context, const Task* task) noexcept nogil:
    cdef uint64_t room = APPRAISALS_PER_BUCKET * (task.table.last_bucket + 1)
    cdef int ply, origin, target
    context.last_appraisal = min(room, <uint64_t>MAX_APPRAISALS) - 1
    memset(context.appraisals, 0, (context.last_appraisal + 1) * sizeof(Appraisal))
    for ply in range(MAX_PLY + 1):
        context.frames[ply].ply, context.frames[ply].killer = ply, NO_STEP
    memset(context.history, 0, sizeof(context.history))
    for origin in range(CAPTURE + 1):
        for target in range(MAX_NODES):
            context.history[task.start.mover][step_from(origin, target)] = task.noise[target]


cdef class Kernel(Solver):
    """Searches one board. It never changes, so threads share it."""

    cdef Memory memory

    def __cinit__(self, topology, bint protect_mills):
        if len(topology.names) > MAX_NODES:
            raise ValueError("this kernel is too narrow for the board")
        self.memory = Memory(sizeof(Tables))
        chart(<Tables*>self.memory.start, topology, protect_mills)

    cdef void solve(self, Task* task, void* scratch) noexcept nogil:
        cdef Context* context = <Context*>scratch
        context.tables = <Tables*>self.memory.start
        context.weights, context.meter = task.weights, task.meter
        context.tuning, context.table = task.tuning, task.table
        set_root(context, &task.start)
        clear_memories(context, task)
        tabulate_reductions(context)
        rank_steps(context, &task.ranking, task.extra)

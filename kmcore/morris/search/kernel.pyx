"""The whole search as one translation unit, so that the C compiler can inline across it.

setup.py builds it three times: portable, and then tuned for each board.
"""

from libc.string cimport memset

from kmcore.memory cimport Memory
from kmcore.morris.eval.accumulator cimport refresh_accumulator
from kmcore.morris.eval.cache cimport clear_eval_cache
from kmcore.morris.eval.threats cimport compute_threat_info
from kmcore.morris.ordering.history cimport History
from kmcore.morris.ordering.policy cimport PolicyWeights
from kmcore.morris.rules.bitboard cimport Bitboard, pop_lsb
from kmcore.morris.rules.position cimport Position, clear_position, put_piece, update_phase
from kmcore.morris.rules.precompute cimport init_tables
from kmcore.morris.rules.step cimport CAPTURE, NO_STEP, encode_step
from kmcore.morris.rules.tables cimport MAX_NODES, Tables
from kmcore.morris.search.make_move cimport repetition_count
from kmcore.morris.search.pruning cimport init_reductions
from kmcore.morris.search.root cimport iterative_deepening
from kmcore.morris.search.task cimport BaseKernel, RootPosition, Task
from kmcore.morris.search.units cimport MAX_PLY
from kmcore.morris.search.worker cimport ROOT_KEY, Stack, Worker

cdef enum:
    EVAL_ENTRIES_PER_TT_BUCKET = 16  # so that a short search has few to clear


cdef void set_root(Worker* worker, const RootPosition* root) noexcept nogil:
    """Rebuild the position in this build's layout, and enter the game's history for repetitions."""
    cdef Position* pos = &worker.stack[0].pos
    cdef Bitboard pieces
    cdef int player, back
    worker.root = root
    clear_position(worker.tables, pos)
    pos.side_to_move, pos.captures_owed = root.side_to_move, root.captures_owed
    pos.no_progress, pos.reversible_plies = root.no_progress, root.reversible_plies
    for player in range(2):
        pos.sides[player].in_hand = root.in_hand[player]
        pieces = <Bitboard>root.past[0].pieces[player]
        while pieces:
            put_piece(worker.tables, pos, player, pop_lsb(&pieces))
        update_phase(worker.tables, &pos.sides[player])
    refresh_accumulator(&worker.eval_weights.embeddings, &worker.stack[0].accumulator, pos)
    compute_threat_info(worker.tables, pos, &worker.stack[0].threats)
    worker.stack[0].is_prepared = True
    memset(worker.repetition_filter, 0, sizeof(worker.repetition_filter))
    for back in range(root.reversible_plies + 1):
        worker.keys[ROOT_KEY - back] = root.past[back].key
        repetition_count(worker, root.past[back].key)[0] = 1


cdef void init_stack(Worker* worker, const PolicyWeights* policy) noexcept nogil:
    cdef Stack* ss
    cdef int ply
    for ply in range(MAX_PLY + 1):
        ss = &worker.stack[ply]
        ss.ply = ply
        ss.picker.tables, ss.picker.policy = worker.tables, policy
        ss.picker.pos, ss.picker.threats = &ss.pos, &ss.threats
        ss.picker.tuples = &worker.eval_weights.embeddings.tuples
        ss.picker.accumulator = &ss.accumulator
        ss.picker.history, ss.picker.killer = &worker.history, NO_STEP


cdef void init_history(History* history, const Task* task) noexcept nogil:
    """The root side's starts from noise, which varies the choice among near equals."""
    cdef int origin, target
    history.weight = task.params.history_weight
    memset(history.scores, 0, sizeof(history.scores))
    for origin in range(CAPTURE + 1):
        for target in range(MAX_NODES):
            history.scores[task.root.side_to_move][encode_step(origin, target)] = task.noise[target]


cdef class Kernel(BaseKernel):
    """Searches one board. It is immutable, so threads share it."""

    cdef Memory memory

    def __cinit__(self, topology, bint protect_mills):
        if len(topology.names) > MAX_NODES:
            raise ValueError("this kernel is too narrow for the board")
        self.memory = Memory(sizeof(Tables))
        init_tables(<Tables*>self.memory.start, topology, protect_mills)

    cdef void run(self, Task* task, void* scratch) noexcept nogil:
        cdef Worker* worker = <Worker*>scratch
        worker.tables = <Tables*>self.memory.start
        worker.eval_weights, worker.meter = task.eval_weights, task.meter
        worker.params, worker.tt, worker.repeatable = task.params, task.tt, task.repeatable
        set_root(worker, &task.root)
        init_stack(worker, task.policy)
        init_history(&worker.history, task)
        init_reductions(worker)
        clear_eval_cache(&worker.eval_cache, EVAL_ENTRIES_PER_TT_BUCKET * (task.tt.mask + 1))
        iterative_deepening(worker, &task.root_moves)

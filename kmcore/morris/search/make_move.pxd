"""Copy-make on the search stack, with prefetching and the detection of wins and draws."""

from libc.stdint cimport uint64_t, uint8_t

from kmcore.bits cimport prefetch
from kmcore.morris.eval.cache cimport eval_slot
from kmcore.morris.rules.movegen cimport apply_step
from kmcore.morris.rules.outcome cimport is_blocked
from kmcore.morris.rules.position cimport Position, copy_position
from kmcore.morris.rules.step cimport Step
from kmcore.morris.rules.tables cimport NO_PROGRESS_LIMIT
from kmcore.morris.rules.zobrist cimport pieces_key_after
from kmcore.morris.search.tt cimport tt_bucket
from kmcore.morris.search.units cimport DRAW, INFINITE, WIN
from kmcore.morris.search.worker cimport REPETITION_FILTER_SIZE, ROOT_KEY, Stack, Worker

cdef enum:
    NOT_TERMINAL = INFINITE


cdef inline void prefetch_child(
    Worker* worker, const Stack* ss, Step step, bint will_probe_tt
) noexcept nogil:
    cdef uint64_t key = pieces_key_after(worker.tables, &ss.pos, step)
    prefetch(eval_slot(&worker.eval_cache, key))
    if will_probe_tt:
        prefetch(tt_bucket(&worker.tt, key))


cdef inline int make_move(Worker* worker, Stack* ss, Step step) noexcept nogil:
    """Set up `ss + 1`. Return the score for the side that moved if the game ends there, and
    otherwise NOT_TERMINAL.
    """
    cdef Stack* child = ss + 1
    cdef Position* pos = &child.pos
    child.pv.length, child.last_step, child.is_prepared = 0, step, False
    copy_position(pos, &ss.pos)
    apply_step(worker.tables, pos, step)
    worker.keys[ROOT_KEY + child.ply] = pos.pieces_key
    if pos.side_to_move == ss.pos.side_to_move:
        return NOT_TERMINAL if pos.captures_owed else WIN - child.ply
    if is_blocked(pos):
        return WIN - child.ply
    if pos.no_progress >= NO_PROGRESS_LIMIT or _is_repetition(worker, child):
        return DRAW
    return NOT_TERMINAL


cdef inline uint8_t* repetition_count(Worker* worker, uint64_t key) noexcept nogil:
    """A counting Bloom filter of the positions on the path. A zero rules a repetition out."""
    return &worker.repetition_filter[key % REPETITION_FILTER_SIZE]


cdef inline bint _is_repetition(Worker* worker, const Stack* ss) noexcept nogil:
    """Twofold repetition is a draw inside the search tree. Before the root it takes threefold."""
    cdef const uint64_t* key = &worker.keys[ROOT_KEY + ss.ply]
    cdef int back, repetitions = 0
    if not repetition_count(worker, key[0])[0]:
        return False
    for back in range(4, ss.pos.reversible_plies + 1, 2):
        if key[-back] == key[0]:
            repetitions += 2 if back <= ss.ply else 1
    return repetitions >= 2

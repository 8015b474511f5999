"""Quiescence search: plays out mills and captures past the horizon."""

from kmcore.budget cimport spend_node
from kmcore.morris.eval.cache cimport WE_THREATEN_MILL, EvalEntry
from kmcore.morris.eval.evaluate cimport damped
from kmcore.morris.ordering.movelist cimport pick_best, step_of
from kmcore.morris.ordering.movepick cimport MILLS_ONLY, generate_moves
from kmcore.morris.rules.bitboard cimport WIDE
from kmcore.morris.rules.zobrist cimport position_key
from kmcore.morris.search.make_move cimport NOT_TERMINAL, make_move
from kmcore.morris.search.units cimport DRAW, INFINITE, MAX_PLY, WIN
from kmcore.morris.search.worker cimport Stack, Worker, cached_eval, prepare


cdef inline int qsearch(Worker* worker, Stack* ss, int turns, int alpha, int beta) noexcept nogil:
    """Only the best-ordered mill or capture is searched, and mills only while `turns` are left."""
    cdef EvalEntry entry
    cdef int score, stand_pat = -INFINITE
    if ss.ply >= MAX_PLY:
        return DRAW

    # Step 1. Stand pat, unless a capture is owed.
    if not ss.pos.captures_owed:
        entry = cached_eval(worker, ss, position_key(worker.tables, &ss.pos))
        stand_pat = damped(entry.raw_eval, &ss.pos)
        if not (entry.flags & WE_THREATEN_MILL and turns) or stand_pat >= beta:
            return stand_pat

    # Step 2. Threat detection, which also finds a KO in one.
    prepare(worker, ss)
    if not ss.pos.captures_owed:
        if not ss.threats.us.mills:  # the cache hit was a collision
            return stand_pat
        if WIDE and ss.threats.us.kos:
            return WIN - ss.ply - 1

    # Step 3. Make the step, and search on.
    if spend_node(worker.meter):
        return 0
    generate_moves(&ss.picker, MILLS_ONLY)
    alpha = max(alpha, stand_pat)
    score = make_move(worker, ss, step_of(pick_best(&ss.picker.moves)))
    if score == NOT_TERMINAL and ss[1].pos.captures_owed:
        score = qsearch(worker, ss + 1, turns, alpha, beta)
    elif score == NOT_TERMINAL:
        score = -qsearch(worker, ss + 1, turns - 1, -beta, -alpha)
    return max(stand_pat, score)

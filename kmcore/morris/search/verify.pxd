"""A mate search that verifies the wins that the main search claims.

The main search prunes forward, and trusts hashes. This depth-limited AND/OR search does neither: it
tries every defence, compares real positions for threefold repetition, and asks the transposition
table only which step to try first.
"""

from libc.stdint cimport int64_t
from libc.stdlib cimport abs

from kmcore.budget cimport spend_node
from kmcore.morris.eval.threats cimport pieces_on_face
from kmcore.morris.ordering.movelist cimport MoveList, ScoredStep, pick_best, step_of
from kmcore.morris.ordering.movepick cimport FULL_WIDTH, generate_moves, is_late_drop
from kmcore.morris.rules.bitboard cimport Bitboard
from kmcore.morris.rules.movegen cimport apply_step, is_legal
from kmcore.morris.rules.outcome cimport BLOCKED, ONGOING, Outcome, has_won, outcome_of
from kmcore.morris.rules.position cimport (
    Position,
    Side,
    copy_position,
    has_pieces,
    material,
    mobility,
)
from kmcore.morris.rules.step cimport NO_STEP, Step
from kmcore.morris.rules.tables cimport FACE_SIZE, SQUARE_CAPTURES, Tables
from kmcore.morris.rules.zobrist cimport position_key
from kmcore.morris.search.task cimport Line, WideBitboard
from kmcore.morris.search.tt cimport TTEntry, tt_probe
from kmcore.morris.search.units cimport DECISIVE, MAX_PLY, WIN
from kmcore.morris.search.worker cimport Stack, Worker, prepare, update_pv

cdef enum:
    ATTACK_WIDTH = 4  # enough to find again a win that the main search has seen
    BASE_NODES = 20000  # an attempt may use these, and half as many as have been used before it
    MAX_MOBILITY_LOSS = 8  # in one step, by either side
    MAX_ORDERED = 128  # a longer move list is searched as it was generated


cdef struct Claim:
    int attacker
    int max_ply  # by which the attacker has won
    int width  # how many of the attacker's quiet steps are tried
    int64_t node_limit


cdef inline void verify_line(Worker* worker, Line* line, bint is_best) noexcept nogil:
    """Set the line's `verified` and `proven` if that can be shown. For the best line they also
    vouch that no other step wins sooner, or loses later.
    """
    cdef int plies = WIN - abs(line.score), us = worker.stack[0].pos.side_to_move
    cdef bint winning = line.score > 0
    if abs(line.score) < DECISIVE or plies > MAX_PLY or line.proven:
        return

    # Step 1. Prove the win at the claimed distance.
    cdef Claim claim = Claim(us if winning else 1 - us, plies, ATTACK_WIDTH, 0)
    if not line.verified:
        line.verified = _prove_at_root(
            worker, &claim, NO_STEP if is_best and not winning else line.steps[0]
        )

    # Step 2. Disprove any shorter one, at full width.
    claim.width = FULL_WIDTH
    while line.verified:
        claim.max_ply = WIN - abs(line.score) - 1
        if not _prove_at_root(worker, &claim, NO_STEP if is_best and winning else line.steps[0]):
            line.proven = not _is_aborted(worker, &claim)
            return
        if not winning:
            return
        # The main search had missed this quicker win.
        line[0] = worker.stack[0].pv
        line.score, line.verified, line.proven = WIN - claim.max_ply, True, False


cdef inline bint _prove_at_root(Worker* worker, Claim* claim, Step first_step) noexcept nogil:
    claim.node_limit = worker.meter.nodes + worker.meter.nodes // 2 + BASE_NODES
    worker.stack[0].pv.length = 0
    if first_step == NO_STEP:
        return _prove(worker, claim, worker.stack)
    return _prove_after(worker, claim, worker.stack, first_step)


cdef inline bint _prove(Worker* worker, const Claim* claim, Stack* ss) noexcept nogil:
    """True is a proof. False is a disproof only at full width, and if nothing was aborted."""
    cdef const Tables* tables = worker.tables
    cdef const Position* pos = &ss.pos
    cdef Outcome outcome = outcome_of(tables, pos, _count_repetitions(worker, ss))
    if outcome != ONGOING:
        return ss.ply <= claim.max_ply and (
            pos.side_to_move != claim.attacker
            if outcome == BLOCKED
            else has_won(tables, pos, claim.attacker)
        )
    if ss.ply + _min_plies_to_win(tables, pos, claim.attacker) > claim.max_ply:
        return False

    prepare(worker, ss)

    # One step decides a node: a win at the attacker's OR node, or an escape at an AND node.
    cdef bint or_node = pos.side_to_move == claim.attacker
    cdef const TTEntry* entry = tt_probe(&worker.tt, position_key(tables, pos))
    cdef Step step, tt_step = NO_STEP
    if entry and is_legal(tables, pos, entry.step):
        tt_step = entry.step
        if _prove_after(worker, claim, ss, tt_step) == or_node:
            return or_node
    cdef MoveList* moves = &ss.picker.moves
    cdef ScoredStep scored
    cdef int index
    generate_moves(&ss.picker, claim.width if or_node else FULL_WIDTH)
    for index in range(moves.count):
        if _is_aborted(worker, claim):
            return False
        # Among hundreds of flights, picking in order costs more than it saves.
        scored = moves.entries[index] if moves.count > MAX_ORDERED else pick_best(moves)
        if or_node and is_late_drop(scored, index, claim.width):
            break
        step = step_of(scored)
        if step != tt_step and _prove_after(worker, claim, ss, step) == or_node:
            return or_node
    return not or_node


cdef inline bint _prove_after(
    Worker* worker, const Claim* claim, Stack* ss, Step step
) noexcept nogil:
    if spend_node(worker.meter) or _is_aborted(worker, claim):
        return False
    copy_position(&ss[1].pos, &ss.pos)
    apply_step(worker.tables, &ss[1].pos, step)
    ss[1].pv.length, ss[1].last_step, ss[1].is_prepared = 0, step, False
    if not _prove(worker, claim, ss + 1):
        return False
    if ss[1].pv.length >= ss.pv.length:  # the PV shows the longest defence
        update_pv(&ss.pv, step, &ss[1].pv)
    return True


cdef inline bint _is_aborted(const Worker* worker, const Claim* claim) noexcept nogil:
    return worker.meter.spent or worker.meter.nodes >= claim.node_limit


cdef inline int _min_plies_to_win(
    const Tables* tables, const Position* pos, int attacker
) noexcept nogil:
    """An admissible lower bound, over the three ways to win: captures, a KO and a blockade."""
    cdef const Side* us = &pos.sides[attacker]
    cdef const Side* them = &pos.sides[1 - attacker]
    cdef int face, captures = material(them) - tables.loses_below + 1
    cdef int owed = pos.captures_owed if pos.side_to_move == attacker else 0
    if captures <= owed:
        return captures
    cdef int per_turn = SQUARE_CAPTURES if tables.face_count else 1
    cdef int turns = (captures - owed + per_turn - 1) // per_turn
    cdef int wait = 1 if owed else max(1, pos.captures_owed) if pos.side_to_move != attacker else 0
    cdef int bound = wait + captures + 2 * turns - 1
    if material(us) >= FACE_SIZE:
        for face in range(tables.face_count):
            bound = min(bound, wait + 2 * (FACE_SIZE - pieces_on_face(us, face)) - 1)
    if material(them) >= tables.flies_below:
        turns = mobility(pos, them) // MAX_MOBILITY_LOSS
        bound = min(bound, max(1, turns, 2 * them.in_hand - 1))
    return bound


cdef inline int _count_repetitions(const Worker* worker, const Stack* ss) noexcept nogil:
    cdef const Side* sides
    cdef const WideBitboard* pieces
    cdef int back, repetitions = 0
    for back in range(4, ss.pos.reversible_plies + 1, 2):
        if back <= ss.ply:
            sides = &ss[-back].pos.sides[0]
            repetitions += has_pieces(&ss.pos, sides[0].pieces, sides[1].pieces)
        else:
            pieces = &worker.root.past[back - ss.ply].pieces[0]
            repetitions += has_pieces(&ss.pos, <Bitboard>pieces[0], <Bitboard>pieces[1])
    return repetitions

"""A step's tactical effects, from a one-ply look-ahead that compares both sides' threats."""

from kmcore.morris.eval.threats cimport Threats, find_threats
from kmcore.morris.rules.bitboard cimport Bitboard, more_than_one, node_bb, popcount, to_list
from kmcore.morris.rules.board cimport Board
from kmcore.morris.rules.movegen cimport apply_step, captures_earned, generate_legal, is_legal
from kmcore.morris.rules.outcome cimport has_full_face, has_won, is_blocked
from kmcore.morris.rules.position cimport SLIDING, Position
from kmcore.morris.rules.step cimport CAPTURE, MAX_STEPS, STEP_CODES, Step, origin_of, target_of
from kmcore.morris.rules.tables cimport SQUARE_CAPTURES, Tables


cpdef enum Effect:
    # In ascending priority, so that sums of effects compare lexicographically.
    BUILDS = 1 << 0
    BLOCKS_FORK = 1 << 1
    THREATENS_MILL = 1 << 2
    FORKS = 1 << 3
    THREATENS_SQUARE = 1 << 4
    THREATENS_KO = 1 << 5
    CONCEDES_NOTHING = 1 << 6
    BLOCKS_MILL = 1 << 7
    STOPS_SQUARE = 1 << 8
    CLOSES_MILL = 1 << 9
    CLOSES_SQUARE = 1 << 10
    STOPS_KO = 1 << 11
    WINS = 1 << 12
    KO = 1 << 13


cdef void find_threats_by(
    const Tables* tables, const Position* pos, int player, Threats* threats
) noexcept:
    find_threats(tables, &pos.sides[player], &pos.sides[1 - player], threats)


cdef int attacking_effects(const Threats* before, const Threats* after) noexcept:
    cdef Bitboard new_mills = after.mills & ~before.mills
    return (
        BUILDS * (popcount(after.gaps) > popcount(before.gaps))
        | THREATENS_MILL * (new_mills != 0)
        | FORKS * more_than_one(new_mills)
        | THREATENS_SQUARE * (after.squares & ~before.squares != 0)
        | THREATENS_KO * (after.kos & ~before.kos != 0)
    )


cdef Bitboard reachable_forks(const Threats* threats) noexcept:
    return 0 if threats.phase == SLIDING else threats.forks


cdef int defending_effects(const Threats* before, const Threats* after) noexcept:
    return (
        BLOCKS_FORK * (reachable_forks(before) & ~reachable_forks(after) != 0)
        | CONCEDES_NOTHING * (after.mills & ~before.mills == 0)
        | BLOCKS_MILL * (before.mills & ~after.mills != 0)
        | STOPS_SQUARE * (before.squares & ~after.squares != 0)
        | STOPS_KO * (before.kos & ~after.kos != 0)
    )


cdef int immediate_effects(
    const Tables* tables, const Position* after, int player, Step step
) noexcept:
    cdef int earned = 0
    if origin_of(step) != CAPTURE:
        earned = captures_earned(tables, &after.sides[player], target_of(step))
    return (
        CLOSES_MILL * (earned > 0)
        | CLOSES_SQUARE * (earned == SQUARE_CAPTURES)
        | WINS * (has_won(tables, after, player) or is_blocked(after))
        | KO * has_full_face(&after.sides[player])
    )


cdef dict effects_in(const Tables* tables, const Position* pos, const Step* steps, int count):
    cdef int index, player = pos.side_to_move
    cdef Threats ours, theirs, ours_after, theirs_after
    cdef Position after
    find_threats_by(tables, pos, player, &ours)
    find_threats_by(tables, pos, 1 - player, &theirs)
    effects = {}
    for index in range(count):
        after = pos[0]
        apply_step(tables, &after, steps[index])
        find_threats_by(tables, &after, player, &ours_after)
        find_threats_by(tables, &after, 1 - player, &theirs_after)
        effects[steps[index]] = (
            immediate_effects(tables, &after, player, steps[index])
            | attacking_effects(&ours, &ours_after)
            | defending_effects(&theirs, &theirs_after)
        )
    return effects


cdef dict effects_of_legal(const Tables* tables, const Position* pos):
    cdef Step[MAX_STEPS] steps
    return effects_in(tables, pos, steps, generate_legal(tables, pos, steps))


def effects_of_steps(Board board not None):
    """Each legal step of an unfinished game, with the sum of its effects."""
    return effects_of_legal(board.tables, board.pos)


def effects_of_step(Board board not None, Step step):
    if not (step < STEP_CODES and is_legal(board.tables, board.pos, step)):
        raise ValueError(f"step {step} is not legal")
    return effects_in(board.tables, board.pos, &step, 1)[step]


cdef list new_mills_after(const Tables* tables, Position pos, Step step):
    cdef Threats before, after
    cdef int player = pos.side_to_move
    find_threats_by(tables, &pos, player, &before)
    apply_step(tables, &pos, step)
    find_threats_by(tables, &pos, player, &after)
    return to_list(after.mills & ~before.mills)


def threats_of(Board board not None, int player):
    """What player 1 or 2 could do, if need be after a null move. For each kind of threat, its
    nodes; and for the node of each fork, the origin of a step there and the nodes it threatens.
    """
    cdef const Tables* tables = board.tables
    cdef Position pos = board.pos[0]
    cdef Threats threats
    cdef Bitboard target, running_mills = 0, runners
    pos.side_to_move, pos.captures_owed = player == 2, 0
    find_threats_by(tables, &pos, pos.side_to_move, &threats)
    runners = threats.in_mills if threats.phase == SLIDING else 0
    forks = {}
    for step, effects in effects_of_legal(tables, &pos).items():
        target = node_bb(target_of(step))
        if effects & FORKS and not threats.mills & target:
            forks[target_of(step)] = origin_of(step), new_mills_after(tables, pos, step)
        if effects & CLOSES_MILL and runners & node_bb(origin_of(step)):
            running_mills |= target
    nodes = {
        "ko": to_list(threats.kos),
        "square": to_list(threats.squares),
        "running_mill": to_list(running_mills),
        "mill": to_list(threats.mills),
        "fork": sorted(forks),
    }
    return nodes, forks

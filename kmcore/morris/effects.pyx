"""What single steps achieve, found by comparing both sides' threats before and after."""

from kmcore.morris.board cimport Board
from kmcore.morris.position cimport SLIDING, Position
from kmcore.morris.rules cimport SQUARE_CAPTURES, Tables
from kmcore.morris.sets cimport Nodes, listed, only, several, size
from kmcore.morris.steps cimport (
    CAPTURE,
    MAX_STEPS,
    Step,
    captures_earned,
    has_won,
    holds_face,
    is_blocked,
    list_steps,
    make_step,
    origin_of,
    target_of,
)
from kmcore.morris.threats cimport Threats, find_threats


cpdef enum Effect:
    # From the least to the most urgent, so that the greater sum of effects is the better step.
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


cdef void survey(
    const Tables* tables, const Position* position, int player, Threats* threats
) noexcept:
    find_threats(tables, &position.armies[player], &position.armies[1 - player], threats)


cdef int attack(const Threats* before, const Threats* after) noexcept:
    cdef Nodes new_mills = after.mills & ~before.mills
    return (
        BUILDS * (size(after.gaps) > size(before.gaps))
        | THREATENS_MILL * (new_mills != 0)
        | FORKS * several(new_mills)
        | THREATENS_SQUARE * (after.squares & ~before.squares != 0)
        | THREATENS_KO * (after.kos & ~before.kos != 0)
    )


cdef Nodes reachable_forks(const Threats* threats) noexcept:
    return 0 if threats.gait == SLIDING else threats.forks


cdef int defence(const Threats* before, const Threats* after) noexcept:
    return (
        BLOCKS_FORK * (reachable_forks(before) & ~reachable_forks(after) != 0)
        | CONCEDES_NOTHING * (after.mills & ~before.mills == 0)
        | BLOCKS_MILL * (before.mills & ~after.mills != 0)
        | STOPS_SQUARE * (before.squares & ~after.squares != 0)
        | STOPS_KO * (before.kos & ~after.kos != 0)
    )


cdef int gain(const Tables* tables, const Position* after, int mover, Step step) noexcept:
    cdef int earned = 0
    if origin_of(step) != CAPTURE:
        earned = captures_earned(tables, &after.armies[mover], target_of(step))
    return (
        CLOSES_MILL * (earned > 0)
        | CLOSES_SQUARE * (earned == SQUARE_CAPTURES)
        | WINS * (has_won(tables, after, mover) or is_blocked(after))
        | KO * holds_face(&after.armies[mover])
    )


cdef dict effects_in(const Tables* tables, const Position* position):
    cdef int index, mover = position.mover
    cdef Threats ours, theirs, ours_after, theirs_after
    cdef Position after
    cdef Step[MAX_STEPS] steps
    survey(tables, position, mover, &ours)
    survey(tables, position, 1 - mover, &theirs)
    effects = {}
    for index in range(list_steps(tables, position, steps)):
        after = position[0]
        make_step(tables, &after, steps[index])
        survey(tables, &after, mover, &ours_after)
        survey(tables, &after, 1 - mover, &theirs_after)
        effects[steps[index]] = (
            gain(tables, &after, mover, steps[index])
            | attack(&ours, &ours_after)
            | defence(&theirs, &theirs_after)
        )
    return effects


def effects_of_steps(Board board not None):
    """Each legal step of an unfinished game, with the sum of its effects."""
    return effects_in(board.tables, board.now)


cdef list new_mills_after(const Tables* tables, Position position, Step step):
    cdef Threats before, after
    cdef int mover = position.mover
    survey(tables, &position, mover, &before)
    make_step(tables, &position, step)
    survey(tables, &position, mover, &after)
    return listed(after.mills & ~before.mills)


def threats_of(Board board not None, int player):
    """What player 1 or 2 could do if it were their turn. For each kind of threat, its nodes; and
    for the node of each fork, the origin of a step there and the nodes that it would threaten.
    """
    cdef const Tables* tables = board.tables
    cdef Position turn = board.now[0]
    cdef Threats threats
    cdef Nodes target, running = 0, runners
    turn.mover, turn.owed = player == 2, 0
    survey(tables, &turn, turn.mover, &threats)
    runners = threats.milled if threats.gait == SLIDING else 0
    forks = {}
    for step, effects in effects_in(tables, &turn).items():
        target = only(target_of(step))
        if effects & FORKS and not threats.mills & target:
            forks[target_of(step)] = origin_of(step), new_mills_after(tables, turn, step)
        if effects & CLOSES_MILL and runners & only(origin_of(step)):
            running |= target
    nodes = {
        "ko": listed(threats.kos),
        "square": listed(threats.squares),
        "running_mill": listed(running),
        "mill": listed(threats.mills),
        "fork": sorted(forks),
    }
    return nodes, forks

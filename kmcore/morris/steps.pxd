"""The rules of play: which steps are legal, what they do, and when the game is over."""

from libc.stdint cimport uint16_t, uint64_t

from kmcore.morris.position cimport (
    SLIDING,
    Army,
    Position,
    count_slides,
    free_nodes,
    in_play,
    lift,
    put,
    take_stock,
    third_nodes,
)
from kmcore.morris.rules cimport MAX_NODES, QUIET_LIMIT, SQUARE_CAPTURES, Tables
from kmcore.morris.sets cimport WIDE, Nodes, has, pop_first

ctypedef uint16_t Step  # origin * STEP_BASE + target

cdef enum:  # a step's origin is a node, or one of these
    HAND = 116
    CAPTURE = 117

cdef enum Ending:
    PLAYING
    KO
    TOO_FEW_PIECES
    BLOCKED
    REPETITION
    NO_PROGRESS

cdef enum:
    STEP_BASE = 128
    STEP_CODES = (CAPTURE + 1) * STEP_BASE
    NO_STEP = 0  # from node 0 to itself
    MAX_STEPS = 1536  # 15 fliers, each with at most 101 free nodes


cdef inline Step step_from(int origin, int target) noexcept nogil:
    return origin * STEP_BASE + target


cdef inline int origin_of(Step step) noexcept nogil:
    return step // <unsigned>STEP_BASE


cdef inline int target_of(Step step) noexcept nogil:
    return step % <unsigned>STEP_BASE


cdef inline Nodes capturable(const Tables* tables, const Army* army) noexcept nogil:
    if not tables.protect_mills:
        return army.pieces
    cdef Nodes exposed = army.pieces & ~third_nodes(army)
    return exposed if exposed else army.pieces


cdef inline Nodes targets_from(
    const Tables* tables, const Position* position, int origin
) noexcept nogil:
    """Where the mover's steps from `origin` may end."""
    cdef const Army* army = &position.armies[position.mover]
    if position.owed:
        return capturable(tables, &position.armies[1 - position.mover]) if origin == CAPTURE else 0
    if army.in_hand:
        return free_nodes(tables, position) if origin == HAND else 0
    if origin >= MAX_NODES or not has(army.pieces, origin):
        return 0
    if army.gait == SLIDING:
        return tables.nodes[origin].neighbours & free_nodes(tables, position)
    return free_nodes(tables, position)


cdef inline bint is_legal(const Tables* tables, const Position* position, Step step) noexcept nogil:
    cdef int target = target_of(step)
    return target < MAX_NODES and has(targets_from(tables, position, origin_of(step)), target)


cdef inline int list_steps(
    const Tables* tables, const Position* position, Step* steps
) noexcept nogil:
    """Write the legal steps of an unfinished game in rising order, and return their number."""
    cdef Nodes targets
    cdef int origin, count = 0
    for origin in range(CAPTURE + 1):
        targets = targets_from(tables, position, origin)
        while targets:
            steps[count] = step_from(origin, pop_first(&targets))
            count += 1
    return count


cdef inline bint holds_face(const Army* army) noexcept nogil:
    # A counter holds at most 24, the only such number with both of the bits 16 and 8.
    return WIDE and (army.face_tally & (army.face_tally << 1) & <uint64_t>0x101010101010) != 0


cdef inline int captures_earned(const Tables* tables, const Army* army, int at) noexcept nogil:
    """What the piece that has just arrived `at` a node earns."""
    if WIDE and army.square_tally >> 3 & tables.nodes[at].square_tally:
        return SQUARE_CAPTURES
    return has(third_nodes(army), at)


cdef inline void make_step(const Tables* tables, Position* position, Step step) noexcept nogil:
    """Make a legal step. The turn stays with a mover who is owed captures or has won."""
    cdef int origin = origin_of(step), target = target_of(step), mover = position.mover
    cdef Army* army = &position.armies[mover]
    cdef Army* enemy = &position.armies[1 - mover]
    cdef bint won
    if origin == CAPTURE:
        lift(tables, position, 1 - mover, target)
        take_stock(tables, enemy)
        position.quiet = position.reversible = 0
        won = in_play(enemy) < tables.loses_below
        position.owed = 0 if won else position.owed - 1
    else:
        if origin == HAND:
            put(tables, position, mover, target)
            army.in_hand -= 1
            take_stock(tables, army)
            position.reversible = 0
        else:
            lift(tables, position, mover, origin)
            put(tables, position, mover, target)
            position.quiet += 1
            position.reversible += 1
        won = holds_face(army)
        position.owed = 0 if won else min(captures_earned(tables, army, target), enemy.on_board)
    if not (won or position.owed):
        position.mover = 1 - mover


cdef inline bint has_won(const Tables* tables, const Position* position, int player) noexcept nogil:
    """Whether the player has won by a KO or by captures."""
    return (
        holds_face(&position.armies[player])
        or in_play(&position.armies[1 - player]) < tables.loses_below
    )


cdef inline bint is_blocked(const Position* position) noexcept nogil:
    # There is always a free node to place on or fly to.
    cdef const Army* army = &position.armies[position.mover]
    return army.gait == SLIDING and not (count_slides(position, army) or position.owed)


cdef inline Ending ending_of(
    const Tables* tables, const Position* position, int times_seen_before
) noexcept nogil:
    if holds_face(&position.armies[0]) or holds_face(&position.armies[1]):
        return KO
    if min(in_play(&position.armies[0]), in_play(&position.armies[1])) < tables.loses_below:
        return TOO_FEW_PIECES
    if position.owed:
        return PLAYING
    if is_blocked(position):
        return BLOCKED
    if times_seen_before >= 2:
        return REPETITION
    return NO_PROGRESS if position.quiet >= QUIET_LIMIT else PLAYING

"""Checks the wins that the search claims.

The search prunes, and trusts hashes. This does neither: it tries every defence, on real positions
and by the real rules of repetition, and asks the table only which step to try first.
"""

from libc.stdint cimport int64_t
from libc.stdlib cimport abs

from kmcore.budget cimport spend_node
from kmcore.morris.candidates cimport Candidate, Candidates, step_of, take_best
from kmcore.morris.context cimport DECISIVE, MAX_PLY, WIN, Context, Frame
from kmcore.morris.descent cimport extend_line
from kmcore.morris.picker cimport EVERY_STEP, is_surplus, list_candidates
from kmcore.morris.position cimport Army, Position, copy_position, count_slides, has_pieces, in_play
from kmcore.morris.rules cimport FACE_SIZE, SQUARE_CAPTURES, Tables
from kmcore.morris.sets cimport Nodes
from kmcore.morris.steps cimport (
    BLOCKED,
    NO_STEP,
    PLAYING,
    Ending,
    Step,
    ending_of,
    has_won,
    is_legal,
    make_step,
)
from kmcore.morris.table cimport Entry, key_of, probe
from kmcore.morris.task cimport Layout, Line
from kmcore.morris.threats cimport make_survey, pieces_on_face

cdef enum:
    LIKELY_ATTACKS = 4  # enough to find again a win that the search has seen
    FREE_NODES = 20000  # an attempt may use these, and half as many as have been used before it
    MOST_SLIDES_LOST = 8  # in one step, by either player


cdef struct Claim:
    int winner
    int within  # steps from the root
    int width  # how many of the winner's steps are tried
    int64_t node_limit


cdef inline int fewest_steps_to_win(
    const Tables* tables, const Position* position, int winner
) noexcept nogil:
    """A bound that no line from an unfinished position can beat."""
    cdef const Army* army = &position.armies[winner]
    cdef const Army* loser = &position.armies[1 - winner]
    cdef int face, captures = in_play(loser) - tables.loses_below + 1
    cdef int owed = position.owed if position.mover == winner else 0
    if captures <= owed:
        return captures
    cdef int per_turn = SQUARE_CAPTURES if tables.face_count else 1
    cdef int turns = (captures - owed + per_turn - 1) // per_turn
    cdef int wait = 1 if owed else max(1, position.owed) if position.mover != winner else 0
    cdef int fewest = wait + captures + 2 * turns - 1
    if in_play(army) >= FACE_SIZE:
        for face in range(tables.face_count):
            fewest = min(fewest, wait + 2 * (FACE_SIZE - pieces_on_face(army, face)) - 1)
    if in_play(loser) >= tables.flies_below:
        turns = count_slides(position, loser) // MOST_SLIDES_LOST
        fewest = min(fewest, max(1, turns, 2 * loser.in_hand - 1))
    return fewest


cdef inline int times_seen_before(const Context* context, const Frame* frame) noexcept nogil:
    cdef const Army* armies
    cdef const Layout* earlier
    cdef int back, times = 0
    for back in range(4, frame.position.reversible + 1, 2):
        if back <= frame.ply:
            armies = &frame[-back].position.armies[0]
            times += has_pieces(&frame.position, armies[0].pieces, armies[1].pieces)
        else:
            earlier = &context.start.layouts[back - frame.ply]
            times += has_pieces(&frame.position, <Nodes>earlier.pieces[0], <Nodes>earlier.pieces[1])
    return times


cdef inline bint gave_up(const Context* context, const Claim* claim) noexcept nogil:
    return context.meter.spent or context.meter.nodes >= claim.node_limit


cdef inline bint holds_after(
    Context* context, const Claim* claim, Frame* frame, Step step
) noexcept nogil:
    if spend_node(context.meter) or gave_up(context, claim):
        return False
    copy_position(&frame[1].position, &frame.position)
    make_step(context.tables, &frame[1].position, step)
    frame[1].line.length = 0
    if not holds(context, claim, frame + 1):
        return False
    if frame[1].line.length >= frame.line.length:  # the loser's line is the longest
        extend_line(&frame.line, step, &frame[1].line)
    return True


cdef inline bint holds(Context* context, const Claim* claim, Frame* frame) noexcept nogil:
    """True is certain. False is certain if the claim's width is full and nothing gave up."""
    cdef const Tables* tables = context.tables
    cdef const Position* position = &frame.position
    cdef Ending ending = ending_of(tables, position, times_seen_before(context, frame))
    if ending != PLAYING:
        return frame.ply <= claim.within and (
            position.mover != claim.winner
            if ending == BLOCKED
            else has_won(tables, position, claim.winner)
        )
    if frame.ply + fewest_steps_to_win(tables, position, claim.winner) > claim.within:
        return False

    # One step settles it: a winning one for the winner, or an escape for the loser.
    cdef bint attacks = position.mover == claim.winner
    cdef const Entry* entry = probe(&context.table, key_of(tables, position))
    cdef Step step, known = NO_STEP
    if entry and is_legal(tables, position, entry.step):
        known = entry.step
        if holds_after(context, claim, frame, known) == attacks:
            return attacks
    cdef Candidates* steps = &frame.candidates
    cdef Candidate candidate
    cdef int index
    make_survey(tables, position, &frame.survey)
    list_candidates(context, frame, claim.width if attacks else EVERY_STEP)
    for index in range(steps.count):
        if gave_up(context, claim):
            return False
        # Picking in order costs more than it saves among a flier's hundreds of steps.
        candidate = steps.listed[index] if steps.count > MAX_PLY else take_best(steps)
        if attacks and is_surplus(candidate, index, claim.width):
            break
        step = step_of(candidate)
        if step != known and holds_after(context, claim, frame, step) == attacks:
            return attacks
    return not attacks


cdef inline bint check(Context* context, Claim* claim, Step after) noexcept nogil:
    claim.node_limit = context.meter.nodes + context.meter.nodes // 2 + FREE_NODES
    context.frames[0].line.length = 0
    if after == NO_STEP:
        return holds(context, claim, context.frames)
    return holds_after(context, claim, context.frames, after)


cdef inline void verify(Context* context, Line* line, bint is_best) noexcept nogil:
    """Set the line's `forced` and `proven` if that can be shown. For the best line they also
    vouch that no other step wins sooner, or loses later.
    """
    cdef int steps = WIN - abs(line.score), mover = context.frames[0].position.mover
    cdef bint winning = line.score > 0
    if abs(line.score) < DECISIVE or steps > MAX_PLY or line.proven:
        return
    cdef Claim claim = Claim(mover if winning else 1 - mover, steps, LIKELY_ATTACKS, 0)
    if not line.forced:
        line.forced = check(context, &claim, NO_STEP if is_best and not winning else line.steps[0])
    claim.width = EVERY_STEP
    while line.forced:
        claim.within = WIN - abs(line.score) - 1
        if not check(context, &claim, NO_STEP if is_best and winning else line.steps[0]):
            line.proven = not gave_up(context, &claim)
            return
        if not winning:
            return
        # The search had overlooked this quicker win.
        line[0] = context.frames[0].line
        line.score, line.forced, line.proven = WIN - claim.within, True, False

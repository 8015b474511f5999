"""The steps at the root, and the list of the best lines among them."""

from kmcore.morris.ordering.movelist cimport ScoredStep, finish_list, step_of
from kmcore.morris.ordering.movepick cimport FULL_WIDTH, MovePicker, generate_moves
from kmcore.morris.search.task cimport Line, RootMoves


cdef inline void generate_root_moves(
    MovePicker* picker, const RootMoves* root_moves, int width
) noexcept nogil:
    """Like `generate_moves`, but if there are candidates, the list holds just those."""
    cdef ScoredStep* end = picker.moves.entries
    cdef int index, candidate
    if not root_moves.candidate_count:
        generate_moves(picker, width)
        return
    generate_moves(picker, FULL_WIDTH)
    for index in range(picker.moves.count):
        for candidate in range(root_moves.candidate_count):
            if step_of(picker.moves.entries[index]) == root_moves.candidates[candidate]:
                end[0] = picker.moves.entries[index]
                end += 1
                break
    finish_list(&picker.moves, end)


cdef inline void sort_in(RootMoves* root_moves, int index) noexcept nogil:
    """One pass of a stable insertion sort."""
    cdef Line line = root_moves.lines[index]
    while index and root_moves.lines[index - 1].score < line.score:
        root_moves.lines[index] = root_moves.lines[index - 1]
        index -= 1
    root_moves.lines[index] = line


cdef inline void insert_line(RootMoves* root_moves, const Line* line) noexcept nogil:
    """In place of the line that has the same first step, or else of the worst."""
    cdef int index = 0
    while index + 1 < root_moves.multi_pv and root_moves.lines[index].steps[0] != line.steps[0]:
        index += 1
    root_moves.lines[index] = line[0]
    sort_in(root_moves, index)

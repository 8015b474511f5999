"""Loads the weights that judge.pxd and cues.pxd use."""

from kmcore.morris.board cimport Board
from kmcore.morris.cues cimport CUES, MARKS, CueWeights
from kmcore.morris.position cimport NO_PATTERN, PATTERNS
from kmcore.morris.threats cimport make_survey


cdef int load_cues(CueWeights* weights, values) except -1:
    cdef int pattern, mark
    for pattern in range(PATTERNS):
        weights.patterns[0][pattern] = values[pattern]
        weights.patterns[1][pattern % 4 * 4 + pattern // 4] = values[pattern]
    weights.patterns[0][NO_PATTERN] = weights.patterns[1][NO_PATTERN] = 0
    for mark in range(2 * MARKS):
        weights.marks[mark] = values[PATTERNS + mark]
    return 0


cdef class Judge:
    """Holds weights for the search: a row of features a stage, and a row of cues a situation."""

    def __cinit__(self, evaluation, ordering):
        cdef int index
        for index in range(STAGES):
            self.weights.evaluation[index] = evaluation[index]
        for index in range(SITUATIONS):
            load_cues(&self.weights.policies[index].target, ordering[index][:CUES])
            load_cues(&self.weights.policies[index].origin, ordering[index][CUES:])

    def evaluate(self, Board board not None):
        cdef Survey survey
        make_survey(board.tables, board.now, &survey)
        return evaluate(board.tables, &self.weights, board.now, &survey)

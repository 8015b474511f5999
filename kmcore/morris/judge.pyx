"""Loads the weights that judge.pxd and cues.pxd use."""

from kmcore.memory cimport Memory
from kmcore.morris.board cimport Board
from kmcore.morris.candidates cimport CLOSING_BONUS, GUESS_LIMIT
from kmcore.morris.cues cimport CUES, MARKED, X_PLACE, CueWeights, closes_mill, count_look_cues
from kmcore.morris.looks cimport LOOKS
from kmcore.morris.threats cimport make_survey

from kmcore.morris import features

# By mover and look.
cdef signed char[2][LOOKS][MARKED] LOOK_CUES
cdef bint[2][LOOKS] CLOSES
cdef int mover, look
for mover in range(2):
    for look in range(LOOKS):
        count_look_cues(look, mover, LOOK_CUES[mover][look])
        CLOSES[mover][look] = closes_mill(look, mover)


cdef int load_cues(CueWeights* weights, values, int closing_bonus) except -1:
    cdef int16_t[MARKED] by_cue = values[:MARKED]
    cdef int mover, look, cue, total
    weights.marks = values[MARKED:]
    for mover in range(2):
        for look in range(LOOKS):
            total = 0
            for cue in range(MARKED):
                total += LOOK_CUES[mover][look][cue] * by_cue[cue]
            total = max(-GUESS_LIMIT, min(total, GUESS_LIMIT))
            weights.looks[mover][look] = total + closing_bonus * CLOSES[mover][look]
    return 0


cdef int load_stage(StageWeights* stage, int phase, terms, biases, outputs) except -1:
    stage.turn, stage.phase = terms[0], phase
    stage.each, stage.first, stage.first_two = terms[1::3], terms[2::3], terms[3::3]
    stage.biases, stage.outputs = biases, outputs
    return 0


cdef class Judge:
    """Holds weights for the search. `Weights` in weights/__init__.py gives their order."""

    def __cinit__(self, evaluation, units, ordering):
        cdef Memory memory = Memory(sizeof(Weights))
        cdef Weights* weights = <Weights*>memory.start
        cdef int index, phase, side, bonus
        self.memory, self.weights = memory, weights
        rows = zip(*units)
        for phase in range(PHASES):
            for side in range(2):
                for index in range(INPUTS):
                    weights.inputs[phase][side][index] = next(rows)
        for index, phase in enumerate(features.PHASE_OF_STAGE):
            load_stage(&weights.stages[index], phase, evaluation[index], next(rows), next(rows))
        for index in range(SITUATIONS):
            bonus = CLOSING_BONUS if index < X_PLACE else 0
            load_cues(&weights.policies[index].target, ordering[index][:CUES], bonus)
            load_cues(&weights.policies[index].origin, ordering[index][CUES:], 0)

    def evaluate(self, Board board not None):
        cdef Survey survey
        make_survey(board.tables, board.now, &survey)
        return faded(evaluate(board.tables, self.weights, board.now, &survey), board.now)

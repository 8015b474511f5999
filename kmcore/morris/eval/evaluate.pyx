"""Loads the weights of evaluate.pxd."""

from kmcore.memory cimport Memory
from kmcore.morris.eval.threats cimport compute_threat_info
from kmcore.morris.rules.board cimport Board

from kmcore.morris.eval import features


cdef int load_stage(StageWeights* stage, int input_bucket, terms, biases, outputs) except -1:
    stage.tempo, stage.input_bucket = terms[0], input_bucket
    stage.linear, stage.clipped_at_1, stage.clipped_at_2 = terms[1::3], terms[2::3], terms[3::3]
    stage.biases, stage.outputs = biases, outputs
    return 0


cdef class Evaluator:
    """One board's evaluation. weights/__init__.py gives the order of its weights."""

    def __cinit__(self, linear, hidden):
        cdef Memory memory = Memory(sizeof(EvalWeights))
        cdef EvalWeights* weights = <EvalWeights*>memory.start
        cdef int bucket, side, index
        self.memory, self.weights = memory, weights
        rows = zip(*hidden)
        for bucket in range(INPUT_BUCKETS):
            for side in range(2):
                for index in range(INPUTS):
                    weights.inputs[bucket][side][index] = next(rows)
        for index, bucket in enumerate(features.INPUT_BUCKET_OF_STAGE):
            load_stage(&weights.stages[index], bucket, linear[index], next(rows), next(rows))

    def evaluate(self, Board board not None):
        cdef ThreatInfo info
        compute_threat_info(board.tables, board.pos, &info)
        return damped(evaluate(board.tables, self.weights, board.pos, &info), board.pos)

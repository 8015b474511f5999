"""Loads the weights of evaluate.pxd, and proves that no position can overflow a sum with them."""

from libc.stdint cimport INT32_MAX, int64_t, int8_t
from libc.stdlib cimport llabs
from libc.string cimport memcpy

from kmcore.memory cimport Memory
from kmcore.morris.eval.accumulator cimport refresh_accumulator
from kmcore.morris.eval.features cimport MAX_COUNT
from kmcore.morris.eval.threats cimport compute_threat_info
from kmcore.morris.eval.tuple_tables cimport MAX_TUPLES, ROWS, ZERO_ROW, Tuples, swap_row
from kmcore.morris.rules.board cimport Board

from kmcore.morris.eval import features

cdef enum:
    MAX_SUM = 128 * (MAX_TUPLES - 1)  # in the accumulator, whose terms are int8
    MAX_POOLED = 0x7FFF >> POOLED_SHIFT

# For the trainer.
SIZES = {
    "embedding": EMBEDDING_SIZE,
    "hidden_features": HIDDEN_FEATURES,
    "neurons": NEURONS,
    "pooled_shift": POOLED_SHIFT,
    "neuron_shift": NEURON_SHIFT,
    "output_shift": OUTPUT_SHIFT,
    "weights_per_point": WEIGHTS_PER_POINT,
    "max_pooled_bias": INT16_MAX - MAX_SUM,
}


cdef const char* part(weights, str name, size_t size) except NULL:
    cdef bytes content = getattr(weights, name)
    if <size_t>len(content) != size:
        raise ValueError(f"the weights' {name} has {len(content)} bytes, not {size}")
    return content


cdef int load_embeddings(Embeddings* embeddings, Tuples tuples, weights) except -1:
    cdef const char* source = part(weights, "embeddings", ROWS * EMBEDDING_SIZE)
    cdef int8_t* both
    cdef int row, number, lane
    embeddings.tuples = tuples.tables
    for row in range(ZERO_ROW):
        both = embeddings.rows[row]
        memcpy(both, source + row * EMBEDDING_SIZE, EMBEDDING_SIZE)
        memcpy(both + <int>EMBEDDING_SIZE, source + swap_row(row) * EMBEDDING_SIZE, EMBEDDING_SIZE)
    for number in range(tuples.count):
        for lane in range(POOLED):
            embeddings.empty_sums[lane] += embeddings.rows[tuples.tables.empty_rows[number]][lane]
    return 0


cdef int load_stage(StageWeights* stage, int number, weights) except -1:
    cdef size_t size = 3 * sizeof(stage.linear)  # with the two arrays after it
    memcpy(stage, part(weights, "linear", STAGES * size) + number * size, size)
    size = sizeof(stage.outputs)
    memcpy(stage.outputs, part(weights, "outputs", STAGES * size) + number * size, size)
    size = sizeof(stage.biases)
    memcpy(stage.biases, part(weights, "biases", STAGES * size) + number * size, size)
    size = sizeof(stage.tempo)
    memcpy(&stage.tempo, part(weights, "tempo", STAGES * size) + number * size, size)
    stage.bucket = features.BUCKET_OF_STAGE[number]
    return 0


cdef int check_sum(int64_t bound, int64_t limit, str layer) except -1:
    if bound > limit:
        raise ValueError(f"these weights could overflow the {layer}")
    return 0


cdef int check_stage(const StageWeights* stage, const int16_t* matrix) except -1:
    """Interval arithmetic: every input at its greatest, and every weight with the same sign."""
    cdef int64_t bound, weight
    cdef int neuron, index
    for neuron in range(NEURONS):
        bound = llabs(stage.biases[neuron])
        for index in range(HIDDEN_INPUTS):
            weight = llabs(matrix[(index // 2 * NEURONS + neuron) * 2 + index % 2])
            bound += weight * (<int>MAX_POOLED if index < POOLED else <int>MAX_COUNT)
        check_sum(bound, INT32_MAX, "hidden layer")
    bound = 0
    for index in range(POOLED + NEURONS):
        bound += llabs(stage.outputs[index]) * max(<int>MAX_POOLED, <int>MAX_NEURON)
    check_sum(bound, INT32_MAX, "output layer")
    bound = llabs(stage.tempo)
    for index in range(2 * FEATURES):
        bound += llabs(stage.linear[index]) * MAX_COUNT
        bound += llabs(stage.clipped_at_1[index]) + 2 * llabs(stage.clipped_at_2[index])
    return check_sum(bound, INT32_MAX, "linear terms")


cdef class Evaluator:
    """One board's evaluation."""

    def __cinit__(self, Tuples tuples not None, weights):
        cdef Memory memory = Memory(sizeof(EvalWeights))
        cdef EvalWeights* loaded = <EvalWeights*>memory.start
        cdef int index
        self.memory, self.weights = memory, loaded
        load_embeddings(&loaded.embeddings, tuples, weights)
        cdef size_t size = sizeof(loaded.pooled_biases)
        memcpy(loaded.pooled_biases, part(weights, "pooled_biases", size), size)
        memcpy(loaded.hidden, part(weights, "hidden", sizeof(loaded.hidden)), sizeof(loaded.hidden))
        for index in range(POOLED):
            check_sum(MAX_SUM + llabs(loaded.pooled_biases[index]), INT16_MAX, "accumulator")
        for index in range(STAGES):
            load_stage(&loaded.stages[index], index, weights)
            check_stage(&loaded.stages[index], loaded.hidden[loaded.stages[index].bucket])

    def evaluate(self, Board board not None):
        cdef ThreatInfo info
        cdef Accumulator accumulator
        compute_threat_info(board.tables, board.pos, &info)
        refresh_accumulator(&self.weights.embeddings, &accumulator, board.pos)
        cdef int raw_eval = evaluate(board.tables, self.weights, board.pos, &info, &accumulator)
        return damped(raw_eval, board.pos)

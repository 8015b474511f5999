"""The network of kmcore/morris/eval/evaluate.pxd in floating point, with backpropagation.

It gives the logit of the mover's expected result. The layers after the accumulator are each the sum
of weights that all stages share and a bucket's or a stage's offset. The offsets decay faster, which
keeps a rare stage near the others.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from kmcore.morris.eval.evaluate import SIZES
from kmcore.morris.eval.features import BUCKET_OF_STAGE, Feature
from kmcore.morris.eval.tuple_tables import KIND_ROW_COUNT, ROW_COUNT
from kmcore.morris.eval.tuples import tuples_of
from kmcore.morris.rules.topology import TOPOLOGIES
from kmcore.morris.values import BoardName
from tools.morris.training.factorisation import Numbers, digits_of, number_of, row_factors
from tools.morris.training.priors import linear_prior
from tools.optimiser import Floats, Parameters

# So that a piece is worth about 100 while the pieces are many.
POINTS_PER_LOGIT = {"cube": 350, "classic": 100}
DECAYS = {
    "factors": 0.2,
    "hidden": 0.015,
    "hidden_offsets": 0.08,
    "outputs": 0.015,
    "output_offsets": 0.08,
    "linear": 0.005,
    "linear_offsets": 0.08,
}

COUNTS = 2 * len(Feature)
POOLED = 2 * SIZES["embedding"]
_STAGES, _BUCKETS, _NEURONS = len(BUCKET_OF_STAGE), max(BUCKET_OF_STAGE) + 1, SIZES["neurons"]
_EMBEDDING_SCALES = {"cube": 0.2, "classic": 0.5}  # of the factors: less, the more are summed
_STD_OFFSET = 0.5  # so that standardising does not blow up a rare feature


class Head(NamedTuple):
    """One stage's layers. They read the pooled activations and then the standardised terms."""

    hidden: Floats  # reads no clipped term
    biases: Floats
    outputs: Floats
    linear: Floats
    tempo: float


class ValueNetwork:
    def __init__(self, board: BoardName) -> None:
        topology = TOPOLOGIES[board]
        tuples = tuples_of(topology)
        self._factors, self._scale = row_factors(topology), _EMBEDDING_SCALES[board]
        self._first_rows = np.array([each.kind * KIND_ROW_COUNT for each in tuples], np.float32)
        self._place_values = np.zeros((len(topology.names), len(tuples)), np.float32)
        for column, each in enumerate(tuples):
            self._place_values[list(each.nodes), column] = 3 ** np.arange(len(each.nodes))
        kinds, numbers = np.divmod(np.arange(ROW_COUNT), KIND_ROW_COUNT)
        swapped = number_of(-digits_of(len(tuples[0].nodes)) % 3)
        self._swapped_rows = kinds * KIND_ROW_COUNT + swapped[numbers]

        features = np.arange(3 * COUNTS) % len(Feature)
        self._is_active = (features <= Feature.FORKS) | (board == "cube")
        is_read = features[:COUNTS] < SIZES["hidden_features"]
        self._hidden_mask = np.append(np.ones(POOLED, bool), is_read)[:, None]
        self._prior = linear_prior().ravel() * self._is_active / np.float32(POINTS_PER_LOGIT[board])
        self.parameters = _initial_parameters(self._factors.shape[1])

    def standardise(self, inputs: Numbers) -> None:
        """Set each term's mean and scale from a sample. This must come before any training."""
        terms = _terms_of(inputs)
        self.parameters["means"][:] = terms.mean(axis=0)
        self.parameters["scales"][:] = self._is_active / (terms.std(axis=0) + _STD_OFFSET)

    def embeddings(self) -> Floats:
        """By row."""
        rows: Floats = self._factors @ self.parameters["factors"] * self._scale
        return rows

    def head(self, stage: int) -> Head:
        weights, bucket = self.parameters, BUCKET_OF_STAGE[stage]
        linear = weights["linear"] + weights["linear_offsets"][stage]
        linear[POOLED:] += self._prior / np.where(self._is_active, weights["scales"], 1)
        return Head(
            (weights["hidden"] + weights["hidden_offsets"][bucket]) * self._hidden_mask,
            weights["biases"][stage],
            weights["outputs"] + weights["output_offsets"][bucket],
            linear,
            float(weights["tempo"][stage]),
        )

    def logits(self, inputs: Numbers) -> Floats:
        """Each row of `inputs` is what `inputs_of` gives."""
        order = np.argsort(inputs[:, 0])
        _, activations = self._first_layer(inputs[order])
        logits = np.empty(len(inputs), np.float32)
        for stage, rows in _stage_slices(inputs[order]):
            logits[order[rows]] = _forward(self.head(stage), activations[rows])[1]
        return logits

    def gradients(self, inputs: Numbers, targets: Floats) -> Parameters:
        """Of the mean cross-entropy."""
        order = np.argsort(inputs[:, 0])
        inputs, targets = inputs[order], targets[order]
        one_hot, activations = self._first_layer(inputs)
        found = {name: np.zeros_like(self.parameters[name]) for name in _HEAD_PARAMETERS}
        by_pooled = np.empty((len(inputs), POOLED), np.float32)
        for stage, rows in _stage_slices(inputs):
            head, bucket, read = self.head(stage), BUCKET_OF_STAGE[stage], activations[rows]
            neurons, logits = _forward(head, read)
            errors = (expit(logits) - targets[rows]) / len(inputs)
            by_neuron = errors[:, None] * head.outputs * (neurons > 0)
            found["hidden_offsets"][bucket] += read[:, : len(head.hidden)].T @ by_neuron
            found["biases"][stage] = by_neuron.sum(axis=0)
            found["output_offsets"][bucket] += errors @ neurons
            found["linear_offsets"][stage] = errors @ read
            found["tempo"][stage] = errors.sum()
            by_pooled[rows] = by_neuron @ head.hidden[:POOLED].T
            by_pooled[rows] += errors[:, None] * head.linear[:POOLED]
        found["hidden_offsets"] *= self._hidden_mask
        by_pooled *= activations[:, :POOLED] > 0
        ours, theirs = np.hsplit(one_hot.T @ by_pooled, 2)
        return found | {
            "hidden": found["hidden_offsets"].sum(axis=0),
            "outputs": found["output_offsets"].sum(axis=0),
            "linear": found["linear_offsets"].sum(axis=0),
            "pooled_biases": by_pooled.sum(axis=0),
            "factors": self._factors.T @ (ours + theirs[self._swapped_rows]) * self._scale,
        }

    def _first_layer(self, inputs: Numbers) -> tuple[csr_array, Floats]:
        """Each position's rows as a sparse matrix, and what its head reads."""
        rows = inputs[:, 1 + COUNTS :].astype(np.float32) @ self._place_values + self._first_rows
        starts = np.arange(0, rows.size + 1, rows.shape[1], dtype=np.int32)
        one_hot = csr_array(
            (np.ones(rows.size, np.float32), rows.astype(np.int32).ravel(), starts),
            shape=(len(rows), ROW_COUNT),
        )
        embeddings, weights = self.embeddings(), self.parameters
        sums = one_hot @ np.hstack([embeddings, embeddings[self._swapped_rows]])
        pooled = np.maximum(sums + weights["pooled_biases"], 0)
        terms = (_terms_of(inputs) - weights["means"]) * weights["scales"]
        return one_hot, np.hstack([pooled, terms])


_HEAD_PARAMETERS = ("hidden_offsets", "biases", "output_offsets", "linear_offsets", "tempo")


def _initial_parameters(factors: int) -> Parameters:
    """The outputs start at zero, so an untrained network is the prior."""
    rng, inputs, terms = np.random.default_rng(0), POOLED + COUNTS, 3 * COUNTS
    parameters = {
        "means": np.zeros(terms),
        "scales": np.ones(terms),
        "factors": rng.normal(0, 0.02, (factors, SIZES["embedding"])),
        "pooled_biases": np.zeros(POOLED),
        "hidden": rng.normal(0, 0.08, (inputs, _NEURONS)),
        "hidden_offsets": np.zeros((_BUCKETS, inputs, _NEURONS)),
        "biases": np.zeros((_STAGES, _NEURONS)),
        "outputs": np.zeros(_NEURONS),
        "output_offsets": np.zeros((_BUCKETS, _NEURONS)),
        "linear": np.zeros(POOLED + terms),
        "linear_offsets": np.zeros((_STAGES, POOLED + terms)),
        "tempo": np.zeros(_STAGES),
    }
    return {name: values.astype(np.float32) for name, values in parameters.items()}


def _terms_of(inputs: Numbers) -> Floats:
    """The counts, then the counts clipped at one, and then at two."""
    counts = inputs[:, 1 : 1 + COUNTS]
    return np.hstack([counts, np.minimum(counts, 1), np.minimum(counts, 2)], dtype=np.float32)


def _stage_slices(sorted_inputs: Numbers) -> Iterator[tuple[int, slice]]:
    bounds = np.searchsorted(sorted_inputs[:, 0], np.arange(_STAGES + 1))
    for stage in np.flatnonzero(np.diff(bounds)):
        yield int(stage), slice(bounds[stage], bounds[stage + 1])


def _forward(head: Head, activations: Floats) -> tuple[Floats, Floats]:
    neurons = np.maximum(activations[:, : len(head.hidden)] @ head.hidden + head.biases, 0)
    logits = neurons @ head.outputs + activations @ head.linear
    logits += head.tempo
    return neurons, logits

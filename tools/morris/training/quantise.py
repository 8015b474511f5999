"""Turns the trained networks into the engine's integers."""

import numpy as np
from numpy.typing import NDArray

from kmcore.morris.eval.evaluate import SIZES
from kmcore.morris.eval.features import BUCKET_OF_STAGE, Feature
from kmcore.morris.ordering.policy_features import LAYOUT
from tools.morris.training.policy import PolicyNetwork
from tools.morris.training.value import COUNTS, POOLED, ValueNetwork

Reals = NDArray[np.floating]

_KEPT_QUANTILE = 0.9998  # the few embeddings beyond it are clipped, for the others' precision
_MAX_NEURON_SCALE = 2**15
_POLICY_SCALE = 32
_MIN_MOTIF_LOGIT = 0.2  # a smaller weight is pruned, as not worth its time in the search


def quantise_value(network: ValueNetwork, points_per_logit: float) -> dict[str, bytes]:
    """The evaluation's fields of `Weights`. Each lane and each neuron has its own scale."""
    embeddings, pooled_biases = network.embeddings(), network.parameters["pooled_biases"]
    greatest_biases = np.abs(pooled_biases).reshape(2, -1).max(axis=0)
    lane_scales = 1 / np.maximum(
        np.quantile(np.abs(embeddings), _KEPT_QUANTILE, axis=0) / 127,
        greatest_biases / SIZES["max_pooled_bias"],
    )
    # What one unit of each integer input is in floating point. The terms' means go into biases.
    units = np.append(
        2 ** SIZES["pooled_shift"] / np.tile(lane_scales, 2), network.parameters["scales"]
    )
    means: Reals = np.append(np.zeros(POOLED), network.parameters["means"])
    is_read = np.append(
        np.ones(POOLED, bool), np.arange(COUNTS) % len(Feature) < SIZES["hidden_features"]
    )
    output_scale = points_per_logit * 2 ** SIZES["output_shift"]
    linear_scale = points_per_logit * SIZES["weights_per_point"]

    matrices, biases, outputs, linear, tempo = {}, [], [], [], []
    for stage, bucket in enumerate(BUCKET_OF_STAGE):
        head = network.head(stage)
        hidden = head.hidden * units[: len(is_read), None]
        scales = 1 / np.maximum(np.abs(hidden).max(axis=0) / 32767, 1 / _MAX_NEURON_SCALE)
        hidden = (hidden * scales).round()
        matrices[bucket] = hidden[is_read].reshape(-1, 2, len(scales)).transpose(0, 2, 1)
        # The last term rounds the shift to the nearest, rather than down.
        biases.append(
            head.biases * scales - means[: len(hidden)] @ hidden + 2 ** SIZES["neuron_shift"] / 2
        )
        direct = head.linear * units
        by_neuron = head.outputs / scales * 2 ** SIZES["neuron_shift"]
        outputs.append(np.append(direct[:POOLED], by_neuron) * output_scale)
        by_term = (direct[POOLED:] * linear_scale).round()
        linear.append(by_term)
        tempo.append(head.tempo * linear_scale - means[POOLED:] @ by_term)
    return {
        "embeddings": _to_bytes(embeddings * lane_scales, "i1"),
        "pooled_biases": _to_bytes(pooled_biases * np.tile(lane_scales, 2), "<i2"),
        "hidden": _to_bytes(np.array([matrices[bucket] for bucket in sorted(matrices)]), "<i2"),
        "biases": _to_bytes(np.array(biases), "<i4"),
        "outputs": _to_bytes(np.array(outputs), "<i2"),
        "linear": _to_bytes(np.array(linear), "<i2"),
        "tempo": _to_bytes(np.array(tempo), "<i4"),
    }


def quantise_policy(network: PolicyNetwork) -> bytes:
    weights = network.weights()
    motifs = weights[:, LAYOUT["target_motif"] :]
    motifs[np.abs(motifs) < _MIN_MOTIF_LOGIT] = 0
    return _to_bytes(weights * _POLICY_SCALE, "i1")


def _to_bytes(values: Reals, dtype: str) -> bytes:
    greatest = np.iinfo(dtype).max
    return values.round().clip(-greatest, greatest).astype(dtype).tobytes()

"""The policy of kmcore/morris/ordering/policy.pxd in floating point: a sampled softmax.

Each bucket's factors are an offset from those that all moves, or all captures, share.
"""

import numpy as np
from scipy.sparse import block_diag, csr_array, diags_array, eye_array, kron
from scipy.special import softmax

from kmcore.morris.ordering.policy_features import LAYOUT, Motif, PolicyBucket
from kmcore.morris.rules.topology import TOPOLOGIES
from kmcore.morris.values import BoardName
from tools.morris.training.factorisation import Numbers, factors_of, row_factors
from tools.morris.training.priors import pattern_kinds, policy_prior
from tools.optimiser import Floats, Parameters

DECAYS = {"shared": 0.03, "offsets": 0.1}
STEPS_PER_CHOICE = 16  # the step that was chosen, and negative samples

_FEATURES, _TERMS = LAYOUT["features"], LAYOUT["terms"]
_MOTIFS_OF_MASK = (np.arange(1 << len(Motif))[:, None] >> np.arange(len(Motif)) & 1).astype("f")
_IS_CAPTURE = (np.arange(len(PolicyBucket)) >= PolicyBucket.X_PLACE).astype(int)
# A bucket's table holds its weights, and then the sum for each mask of either end's motifs.
_TABLE_SIZE = _FEATURES + 2 * len(_MOTIFS_OF_MASK)
_TERM_OFFSETS = np.array([0] * _TERMS + [_FEATURES, _FEATURES + len(_MOTIFS_OF_MASK)], np.int32)
_MOTIF_WEIGHTS = slice(LAYOUT["target_motif"], None)


class PolicyNetwork:
    def __init__(self, board: BoardName) -> None:
        by_mill = [
            factors_of(digits, np.arange(digits.shape[1]).reshape(-1, 2))
            for _, _, digits in pattern_kinds()
        ]
        rows = row_factors(TOPOLOGIES[board])
        per_row = (LAYOUT["target_motif"] - LAYOUT["line"]) // rows.shape[0]
        is_found = np.tile([board == "cube" or motif <= Motif.THEIR_THREAT for motif in Motif], 2)
        blocks = [*by_mill, *by_mill, kron(rows, eye_array(per_row)), diags_array(is_found * 1.0)]
        self._factors: csr_array = block_diag(blocks, format="csr", dtype=np.float32)
        self._factors.eliminate_zeros()
        self._prior = np.stack([policy_prior(False), policy_prior(True)], axis=1)[:, _IS_CAPTURE]
        self._prior[_MOTIF_WEIGHTS] *= is_found[:, None]
        self.parameters: Parameters = {
            "shared": np.zeros((self._factors.shape[1], 2), np.float32),
            "offsets": np.zeros((self._factors.shape[1], len(PolicyBucket)), np.float32),
        }

    def weights(self) -> Floats:
        """In logits, by bucket and feature."""
        factors = self.parameters["shared"][:, _IS_CAPTURE] + self.parameters["offsets"]
        weights: Floats = (self._factors @ factors + self._prior).T
        return weights

    def probabilities(self, buckets: Numbers, choices: Numbers, sizes: Numbers) -> Floats:
        """By choice and step. `sizes` counts the steps of each choice that are not padding."""
        weights = self.weights()
        by_mask = weights[:, _MOTIF_WEIGHTS].reshape(len(weights), 2, -1) @ _MOTIFS_OF_MASK.T
        tables = np.hstack([weights, by_mask.reshape(len(weights), -1)])
        logits = tables.take(_entries(buckets, choices)).sum(axis=2)
        logits[np.arange(STEPS_PER_CHOICE) >= sizes[:, None]] = -np.inf
        probabilities: Floats = softmax(logits, axis=1)
        return probabilities

    def gradients(self, buckets: Numbers, choices: Numbers, sizes: Numbers) -> Parameters:
        """Of the mean cross-entropy with each choice's first step."""
        errors = self.probabilities(buckets, choices, sizes)
        errors[:, 0] -= 1
        by_term = np.repeat(errors / len(errors), choices.shape[2])
        size = len(PolicyBucket) * _TABLE_SIZE
        by_entry = np.bincount(_entries(buckets, choices).ravel(), by_term, size)
        by_weight, by_mask = np.hsplit(by_entry.reshape(-1, _TABLE_SIZE).astype("f"), [_FEATURES])
        by_motif = by_mask.reshape(len(by_mask), 2, -1) @ _MOTIFS_OF_MASK
        by_weight[:, _MOTIF_WEIGHTS] += by_motif.reshape(len(by_mask), -1)
        offsets = self._factors.T @ by_weight.T
        return {"shared": offsets @ np.eye(2, dtype=np.float32)[_IS_CAPTURE], "offsets": offsets}


def _entries(buckets: Numbers, choices: Numbers) -> Numbers:
    return choices + _TERM_OFFSETS + buckets.astype(np.int32)[:, None, None] * _TABLE_SIZE

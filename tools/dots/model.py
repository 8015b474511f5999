"""The network of kmcore/dots/eval/network.pxd in NumPy, with backpropagation.

A batch is one disjoint graph, and every sum over arcs or joints is a sparse matrix product.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kmcore.dots.eval.features import GROUND_NODE
from kmcore.dots.eval.parameters import SHAPES
from tools.dots.samples import Integers, Samples
from tools.optimiser import Floats, Parameters

ROUNDS, _GATES, _WIDTH = SHAPES["gate"]
# Trained at another scale than they are used at, so that one learning rate suits all weights.
_SCALES = {"joints_to_global": 1 / 8, "value_output": 2, "move_output": 2}

Sparse = Any


def initial_parameters(rng: np.random.Generator) -> Parameters:
    """Small weights, with each state passed on by the identity, as in a residual network."""
    parameters = {name: rng.normal(0, 0.06, shape) for name, shape in SHAPES.items()}
    parameters["gate"] = rng.normal(0, 0.7, SHAPES["gate"])
    for name in ("arc_embedding", "parity_embedding", "global_embedding"):
        parameters[name] *= 3
    for name in ("global_to_global", "joint_to_joint"):
        parameters[name] += 0.8 * np.eye(_WIDTH)
    return {name: values.astype(np.float32) for name, values in parameters.items()}


def to_floats(parameters: Parameters) -> bytes:
    return b"".join(values.astype("<f4").tobytes() for values in _scaled(parameters).values())


def from_floats(floats: bytes) -> Parameters:
    sizes = [np.prod(shape) for shape in SHAPES.values()]
    arrays = np.split(np.frombuffer(floats, "<f4"), np.cumsum(sizes)[:-1])
    return {
        name: values.reshape(shape) / np.float32(_SCALES.get(name, 1))
        for (name, shape), values in zip(SHAPES.items(), arrays, strict=True)
    }


def _scaled(parameters: Parameters) -> Parameters:
    return {name: parameters[name] * np.float32(_SCALES.get(name, 1)) for name in SHAPES}


def _incidence(rows: Integers, columns: Integers, height: int, width: int) -> Sparse:
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), (height, width))


class _Structure:
    """The incidence matrices of a batch, each named for its rows and its columns."""

    def __init__(self, batch: Samples) -> None:
        positions, arcs = batch.positions, batch.arcs
        count, joints = len(positions), int(positions["joints"].sum())
        self.joint_owner, self.arc_owner, global_owner = (
            np.repeat(np.arange(count), positions[name]) for name in ("joints", "arcs", "globals")
        )
        first_joint = np.cumsum(positions["joints"]) - positions["joints"]
        ends = arcs["ends"] + first_joint[self.arc_owner, None]
        is_joint = arcs["ends"] != GROUND_NODE
        arc_numbers = np.arange(len(arcs)).repeat(2).reshape(-1, 2)
        features = SHAPES["arc_embedding"][0]

        self.parity = positions["parity"]
        self.position_joint = _incidence(self.joint_owner, np.arange(joints), count, joints)
        self.position_arc = _incidence(self.arc_owner, np.arange(len(arcs)), count, len(arcs))
        self.position_feature = _incidence(
            global_owner, batch.globals, count, SHAPES["global_embedding"][0]
        )
        self.joint_feature = _incidence(
            ends[is_joint], arcs["features"][is_joint], joints, features
        )
        self.arc_joint = _incidence(arc_numbers[is_joint], ends[is_joint], len(arcs), joints)
        self.arc_feature = _incidence(
            arc_numbers.ravel(), arcs["features"].ravel(), len(arcs), features
        )
        self.adjacency = []  # by gate; each is symmetric
        for gate in range(_GATES):
            pairs = ends[is_joint[:, 1] & (arcs["gate"] == gate)]
            self.adjacency.append(_incidence(pairs.ravel(), pairs[:, ::-1].ravel(), joints, joints))


class _Layer(NamedTuple):
    joints: Floats
    pooled: Floats
    whole_before: Floats
    whole: Floats


class Pass:
    """One batch through the network. It keeps the activations that `gradients` needs."""

    def __init__(self, parameters: Parameters, batch: Samples) -> None:
        self._weights = weights = _scaled(parameters)
        self._structure = graph = _Structure(batch)
        self._layers: list[_Layer] = []
        self._messages: list[Floats] = []
        whole = graph.position_feature @ weights["global_embedding"]
        joints = graph.joint_feature @ weights["arc_embedding"]
        joints += weights["parity_embedding"][graph.parity[graph.joint_owner]]
        for layer in range(ROUNDS + 1):
            np.maximum(joints, 0, out=joints)
            pooled, before = graph.position_joint @ joints, whole
            whole = before @ weights["global_to_global"][layer] + weights["global_bias"][layer]
            whole = np.maximum(whole + pooled @ weights["joints_to_global"][layer], 0)
            self._layers.append(_Layer(joints, pooled, before, whole))
            broadcast = whole @ weights["global_to_joint"][layer]
            if layer < ROUNDS:
                joints = self._pass_messages(layer, joints, broadcast)
        hidden = graph.arc_joint @ (joints @ weights["joint_to_joint"][ROUNDS])
        hidden += graph.arc_feature @ weights["move_embedding"]
        hidden += broadcast.take(graph.arc_owner, axis=0)
        self._hidden = np.maximum(hidden, 0, out=hidden)
        self.margins: Floats = whole @ weights["value_output"]
        self.move_margins: Floats = hidden @ weights["move_output"]

    def _pass_messages(self, layer: int, joints: Floats, broadcast: Floats) -> Floats:
        weights, graph = self._weights, self._structure
        self._messages.append(messages := joints @ weights["joint_to_message"][layer])
        updated: Floats = joints @ weights["joint_to_joint"][layer]
        updated += broadcast.take(graph.joint_owner, axis=0)
        for adjacency, gate in zip(graph.adjacency, weights["gate"][layer], strict=True):
            updated += adjacency @ (messages * gate)
        return updated

    def gradients(self, by_margin: Floats, by_move_margin: Floats) -> Parameters:
        """Of a loss, given its derivatives by the two heads' outputs."""
        weights, graph = self._weights, self._structure
        found = {name: np.zeros_like(values) for name, values in weights.items()}
        found["value_output"] = by_margin @ self._layers[-1].whole
        found["move_output"] = by_move_margin @ self._hidden
        by_hidden = np.outer(by_move_margin, weights["move_output"])
        by_hidden *= self._hidden > 0
        found["move_embedding"] = graph.arc_feature.T @ by_hidden
        by_output, by_broadcast = graph.arc_joint.T @ by_hidden, graph.position_arc @ by_hidden
        by_whole = np.outer(by_margin, weights["value_output"])
        for layer in range(ROUNDS, -1, -1):
            joints, pooled, before, whole = self._layers[layer]
            found["global_to_joint"][layer] = whole.T @ by_broadcast
            by_whole = (by_whole + by_broadcast @ weights["global_to_joint"][layer].T) * (whole > 0)
            found["global_bias"][layer] = by_whole.sum(axis=0)
            found["global_to_global"][layer] = before.T @ by_whole
            found["joints_to_global"][layer] = pooled.T @ by_whole
            found["joint_to_joint"][layer] = joints.T @ by_output
            by_joints = by_output @ weights["joint_to_joint"][layer].T
            by_joints += (by_whole @ weights["joints_to_global"][layer].T).take(
                graph.joint_owner, 0
            )
            if layer < ROUNDS:
                by_joints += self._through_messages(layer, by_output, found)
            by_joints *= joints > 0
            by_output, by_broadcast = by_joints, graph.position_joint @ by_joints
            by_whole = by_whole @ weights["global_to_global"][layer].T
        found["global_embedding"] = graph.position_feature.T @ by_whole
        found["arc_embedding"] = graph.joint_feature.T @ by_output
        np.add.at(found["parity_embedding"], graph.parity, by_broadcast)
        return _scaled(found)

    def _through_messages(self, layer: int, by_output: Floats, found: Parameters) -> Floats:
        weights, messages = self._weights, self._messages[layer]
        by_messages = np.zeros_like(messages)
        for gate, adjacency in enumerate(self._structure.adjacency):
            heard = adjacency @ by_output
            found["gate"][layer, gate] = np.einsum("ij,ij->j", heard, messages)
            heard *= weights["gate"][layer, gate]
            by_messages += heard
        found["joint_to_message"][layer] = self._layers[layer].joints.T @ by_messages
        by_joints: Floats = by_messages @ weights["joint_to_message"][layer].T
        return by_joints

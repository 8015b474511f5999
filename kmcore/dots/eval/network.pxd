"""The forward pass of a message-passing network, with a global state beside those of the joints.

Its value head estimates the mover's margin over the open boxes, and its move head the same for
each arc played. tools/dots/model.py is the same function, with gradients.
"""

from kmcore.dots.eval.graph cimport GROUND, Arc, Graph
from kmcore.dots.eval.parameters cimport ROUNDS, Parameters, Vector


cdef extern from "dots/eval/simd.h" nogil:
    void clear "km_clear" (Vector* total)
    void add "km_add" (Vector* total, const Vector* term)
    void add_gated "km_add_gated" (Vector* total, const Vector* gate, const Vector* term)
    void add_product "km_add_product" (Vector* total, const Vector* vector, const Vector* rows)
    void relu "km_relu" (Vector* output, const Vector* source)
    float dot "km_dot" (const Vector* first, const Vector* second)


cdef struct Activations:
    Vector whole  # the global state
    Vector[GROUND + 1] joints  # before the ReLU. The ground's is written to, and never read
    Vector[GROUND + 1] messages  # the ground's is zero


cdef inline float forward(
    const Parameters* weights, const Graph* graph, float* by_arc
) noexcept nogil:
    """The position's margin. Each move's goes to `by_arc`."""
    cdef Activations state
    cdef int layer
    embed(weights, graph, &state)
    for layer in range(ROUNDS):
        update_whole(weights, layer, graph, &state)
        pass_messages(weights, layer, graph, &state)
    update_whole(weights, ROUNDS, graph, &state)
    score_moves(weights, graph, &state, by_arc)
    return dot(&state.whole, &weights.value_output)


cdef inline void embed(
    const Parameters* weights, const Graph* graph, Activations* state
) noexcept nogil:
    cdef int index, side
    cdef const Arc* arc
    clear(&state.whole)
    clear(&state.joints[GROUND])
    clear(&state.messages[GROUND])
    for index in range(graph.global_count):
        add(&state.whole, &weights.global_embedding[graph.global_features[index]])
    for index in range(graph.joint_count):
        state.joints[index] = weights.parity_embedding[graph.parity]
    for index in range(graph.arc_count):
        arc = &graph.arcs[index]
        for side in range(2):
            add(&state.joints[arc.ends[side]], &weights.arc_embedding[arc.features[side]])


cdef inline void update_whole(
    const Parameters* weights, int layer, const Graph* graph, Activations* state
) noexcept nogil:
    """Applies the joints' ReLU, and feeds them to the global state by sum pooling."""
    cdef Vector pooled, total = weights.global_bias[layer]
    cdef int joint
    clear(&pooled)
    for joint in range(graph.joint_count):
        relu(&state.joints[joint], &state.joints[joint])
        add(&pooled, &state.joints[joint])
    add_product(&total, &state.whole, weights.global_to_global[layer])
    add_product(&total, &pooled, weights.joints_to_global[layer])
    relu(&state.whole, &total)


cdef inline void pass_messages(
    const Parameters* weights, int layer, const Graph* graph, Activations* state
) noexcept nogil:
    """Each joint hears from the global state, and from its neighbours through their arcs' gates."""
    cdef Vector broadcast, own
    cdef const Arc* arc
    cdef const Vector* gate
    cdef int index
    clear(&broadcast)
    add_product(&broadcast, &state.whole, weights.global_to_joint[layer])
    for index in range(graph.joint_count):
        own = state.joints[index]
        clear(&state.messages[index])
        add_product(&state.messages[index], &own, weights.joint_to_message[layer])
        state.joints[index] = broadcast
        add_product(&state.joints[index], &own, weights.joint_to_joint[layer])
    for index in range(graph.arc_count):
        arc = &graph.arcs[index]
        if arc.ends[1] != GROUND:
            gate = &weights.gate[layer][arc.gate]
            add_gated(&state.joints[arc.ends[0]], gate, &state.messages[arc.ends[1]])
            add_gated(&state.joints[arc.ends[1]], gate, &state.messages[arc.ends[0]])


cdef inline void score_moves(
    const Parameters* weights, const Graph* graph, Activations* state, float* by_arc
) noexcept nogil:
    """One hidden layer over an arc's two ends, its features and the global state."""
    cdef Vector broadcast, hidden
    cdef const Arc* arc
    cdef int index, side
    clear(&broadcast)
    add_product(&broadcast, &state.whole, weights.global_to_joint[ROUNDS])
    for index in range(graph.joint_count):
        clear(&state.messages[index])
        add_product(&state.messages[index], &state.joints[index], weights.joint_to_joint[ROUNDS])
    for index in range(graph.arc_count):
        arc = &graph.arcs[index]
        hidden = broadcast
        for side in range(2):
            add(&hidden, &state.messages[arc.ends[side]])
            add(&hidden, &weights.move_embedding[arc.features[side]])
        relu(&hidden, &hidden)
        by_arc[index] = dot(&hidden, &weights.move_output)

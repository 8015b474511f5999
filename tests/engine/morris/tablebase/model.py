"""Classic Morris with few pieces, by plain value iteration over every position.

It uses no symmetry and no bitboard tricks. A matrix has the mover's pieces down, and the other
side's across. A score is END less the plies to the next capture or the end, negative for a loss.
"""

from functools import cache
from itertools import combinations

import numpy as np

from tests.engine.morris.positions import LAYOUTS

END = 120
_LAYOUT = LAYOUTS["classic"]
_NODES = list(_LAYOUT.nodes)
_MILLS = [set(mill) for mill in _LAYOUT.mills]
_LINES = [set(line) for line in _LAYOUT.lines]


@cache
def sets_of(count):
    """Each set of so many nodes, with its number."""
    return {frozenset(nodes): at for at, nodes in enumerate(combinations(_NODES, count))}


@cache
def overlaps(own, foe):
    first, second = (
        np.array([sum(1 << _NODES.index(node) for node in nodes) for nodes in sets_of(count)], "i4")
        for count in (own, foe)
    )
    return first[:, None] & second != 0


@cache
def scores(own, foe, hand, foe_hand):
    """By the counts on the board and in hand."""
    if own + hand < 3:
        return np.full(overlaps(own, foe).shape, -END, np.int8)
    if hand:
        return _back_up(own, foe, hand, foe_hand, scores(foe, own + 1, foe_hand, hand - 1))
    return _slide(*sorted((own, foe)))[own, foe]


@cache
def _slide(fewer, more):
    now = {
        pair: np.zeros(overlaps(*pair).shape, np.int8) for pair in {(fewer, more), (more, fewer)}
    }
    while True:
        later = {(own, foe): _back_up(own, foe, 0, 0, now[foe, own]) for own, foe in now}
        if all(np.array_equal(now[pair], later[pair]) for pair in now):
            return now
        now = later


def _back_up(own, foe, hand, foe_hand, replies):
    """The best turn in each position, given the scores that follow if it captures nothing."""
    moved = own + (hand > 0)
    quiet = -replies.T
    quiet = np.sign(quiet) * END if hand else quiet - np.sign(quiet)
    capturing = _best_capture(moved, foe, max(0, hand - 1), foe_hand) if foe else quiet
    blocked = overlaps(moved, foe)
    results = np.vstack([np.where(blocked, np.int8(-END), each) for each in (quiet, capturing)])
    results = np.ascontiguousarray(np.vstack([results, np.full_like(results[:1], -END)]))
    best = np.full(overlaps(own, foe).shape, -END, np.int8)
    for column in _arrivals(own, hand > 0).T:
        np.maximum(best, results[column], out=best)
    return best


@cache
def _best_capture(own, foe, hand, foe_hand):
    after = -np.sign(scores(foe - 1, own, foe_hand, hand)) * np.int8(END - 1)
    rows = []
    for pieces in sets_of(foe):
        victims = [node for node in pieces if not _in_mill(pieces, node)] or pieces
        rows.append(after[[sets_of(foe - 1)[pieces - {node}] for node in victims]].max(axis=0))
    return np.array(rows).T


@cache
def _arrivals(count, is_placing):
    """For each set, the rows of `results` that its steps lead to, padded with the last row."""
    numbers, rows = sets_of(count + is_placing), []
    for pieces in sets_of(count):
        steps = [
            (pieces - {origin} | {target}, target)
            for origin in ([None] if is_placing else pieces)
            for target in set(_NODES) - pieces
            if is_placing or count == 3 or {origin, target} in _LINES
        ]
        rows.append([numbers[after] + len(numbers) * _in_mill(after, at) for after, at in steps])
    width = max(map(len, rows))
    return np.array([row + [-1] * (width - len(row)) for row in rows])


def _in_mill(pieces, node):
    return any(node in mill and mill <= pieces for mill in _MILLS)

"""The closed form for chains and loops alone, against a recursion over which one to open."""

from functools import cache
from random import Random

from tests.engine.dots.model import across, up
from tests.engine.dots.positions import exact_search, with_free


@cache
def margin(parts):
    """The mover's. A part is its boxes, and what it costs to decline: 0 for a short chain."""
    options = [0] * (not parts)
    for index, (boxes, cost) in enumerate(parts):
        rest = margin(parts[:index] + parts[index + 1 :])
        options.append(min(-boxes - rest, 2 * cost - boxes + rest) if cost else -boxes - rest)
    return max(options)


def between(one, other):
    (x, y), (other_x, _) = max(one, other), min(one, other)
    return up(x, y) if x != other_x else across(x, y)


def random_ending(rng):
    """Loops and chains are laid on 7 by 7 boxes, wherever they fit."""
    taken, edges, parts = set(), [], []
    for _ in range(rng.randint(1, 40)):
        x, y, width = rng.randrange(7), rng.randrange(6), rng.choice([2, 2, 2, 3, 4])
        row = [(x + step, y) for step in range(width)]
        loop = row + [(column, y + 1) for column, _ in reversed(row)]
        length = rng.choice([1, 2, 3, 3, 3, 4, 5])
        turn = rng.choice([lambda i: (i, 0), lambda i: (i, 6), lambda i: (0, i), lambda i: (6, i)])
        chain = [turn(x + step) for step in range(length)]
        boxes = loop if rng.random() < 0.5 else chain
        if taken.intersection(boxes) or max(map(max, boxes)) > 6:
            continue
        if boxes is loop:
            edges += map(between, loop, loop[1:] + loop[:1])
        elif len(exits := {border_edges(chain[0])[0], border_edges(chain[-1])[-1]}) == 2:
            edges += [*map(between, chain, chain[1:]), *exits]
        else:
            continue
        taken.update(boxes)
        parts.append((len(boxes), 4 if boxes is loop else 2 * (length > 2)))
    return with_free(" ".join(edges), 7, 7), tuple(sorted(parts))


def border_edges(box):
    x, y = box
    sides = [(up(0, y), x == 0), (up(7, y), x == 6), (across(x, 0), y == 0), (across(x, 7), y == 6)]
    return [edge for edge, is_outer in sides if is_outer]


def test_every_kind_of_ending_has_its_value_without_a_search():
    rng, seen = Random(1), set()
    for _ in range(6000):
        game, parts = random_ending(rng)
        if parts and parts not in seen:
            seen.add(parts)
            board = game._board
            _, value = exact_search(board).solve(board.legal_steps(), 0)
            assert 2 * value - board.open_boxes.bit_count() == margin(parts), parts
    assert len(seen) > 1000

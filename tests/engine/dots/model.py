"""Dots and boxes in plain Python, written from the rules, to check the engine against."""

from functools import cache


def dot(x, y):
    return f"{'abcdefgh'[x]}{y + 1}"


def across(x, y):
    return f"{dot(x, y)}-{dot(x + 1, y)}"


def up(x, y):
    return f"{dot(x, y)}-{dot(x, y + 1)}"


class Model:
    def __init__(self, rows, cols):
        self.edges = [across(x, y) for y in range(rows, -1, -1) for x in range(cols)]
        self.edges += [up(x, y) for y in range(rows - 1, -1, -1) for x in range(cols + 1)]
        self.boxes = {
            dot(x, y): {across(x, y), across(x, y + 1), up(x, y), up(x + 1, y)}
            for y in range(rows - 1, -1, -1)
            for x in range(cols)
        }
        self.drawn, self.owners, self.turn = {}, {}, 1
        self.future_margin = cache(self._future_margin)

    @property
    def free(self):
        return frozenset(self.edges).difference(self.drawn)

    @property
    def scores(self):
        return [list(self.owners.values()).count(player) for player in (1, 2)]

    @property
    def position(self):
        edges = "".join("1" if edge in self.drawn else "0" for edge in self.edges)
        return (
            f"{edges} {''.join(str(self.owners.get(box, '.')) for box in self.boxes)} {self.turn}"
        )

    def closed_by(self, edge, free):
        return [box for box, sides in self.boxes.items() if sides & free == {edge}]

    def push(self, edge):
        closed = self.closed_by(edge, self.free)
        self.drawn[edge] = self.turn
        self.owners |= dict.fromkeys(closed, self.turn)
        if not closed:
            self.turn = 3 - self.turn
        return closed

    def step_scores(self):
        """Each legal step's final margin for the mover, by plain memoized minimax."""
        lead = self.scores[self.turn - 1] - self.scores[2 - self.turn]
        return {edge: lead + self._margin_after(edge, self.free) for edge in self.free}

    def _margin_after(self, edge, free):
        closed, rest = len(self.closed_by(edge, free)), self.future_margin(free - {edge})
        return closed + rest if closed else -rest

    def _future_margin(self, free):
        return max((self._margin_after(edge, free) for edge in free), default=0)

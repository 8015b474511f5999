"""The rules of Morris in plain Python, as slow and obvious as can be."""

from collections import Counter

from tests.engine.morris.positions import LAYOUTS

FLIES_BELOW = {"cube": 16, "classic": 4}
LOSES_BELOW = {"cube": 8, "classic": 3}


class Model:
    def __init__(self, board, protect_mills, position):
        self.board, self.protect_mills, self.layout = board, protect_mills, LAYOUTS[board]
        marks, *numbers = position.split()
        self.turn, first, second, self.owed, self.quiet = map(int, numbers)
        self.hand = {1: first, 2: second}
        owners = dict(zip(self.layout.nodes, marks, strict=True))
        self.pieces = {p: {node for node in owners if owners[node] == str(p)} for p in (1, 2)}
        self.seen = Counter()
        self.events = []
        self.result = None
        if not self.owed:
            self.start_turn()

    @property
    def position(self):
        marks = "".join(
            "1" if node in self.pieces[1] else "2" if node in self.pieces[2] else "."
            for node in self.layout.nodes
        )
        return f"{marks} {self.turn} {self.hand[1]} {self.hand[2]} {self.owed} {self.quiet}"

    def legal(self):
        if self.result:
            return set()
        own, enemy = self.pieces[self.turn], self.pieces[3 - self.turn]
        free = self.layout.nodes.keys() - own - enemy
        if self.owed:
            milled = {node for mill in self.layout.mills if enemy >= set(mill) for node in mill}
            victims = (enemy - milled or enemy) if self.protect_mills else enemy
            return {f"x{node}" for node in victims}
        if self.hand[self.turn]:
            return free
        if len(own) < FLIES_BELOW[self.board]:
            return {f"{a}-{b}" for a in own for b in free}
        ways = [way for a, b in self.layout.lines for way in ((a, b), (b, a))]
        return {f"{a}-{b}" for a, b in ways if a in own and b in free}

    def push(self, step):
        if step.startswith("x"):
            self.capture(step[1:])
        else:
            self.arrive(*step.rpartition("-")[::2])
        if self.result:
            self.owed = 0
        elif not self.owed:
            self.turn = 3 - self.turn
            self.start_turn()

    def capture(self, node):
        enemy = 3 - self.turn
        self.pieces[enemy].remove(node)
        self.owed, self.quiet, self.events = self.owed - 1, 0, [("capture", [node])]
        if len(self.pieces[enemy]) + self.hand[enemy] < LOSES_BELOW[self.board]:
            self.result = (self.turn, "too_few_pieces")

    def arrive(self, origin, target):
        own = self.pieces[self.turn]
        if origin:
            own.remove(origin)
            self.quiet += 1
        else:
            self.hand[self.turn] -= 1
        own.add(target)
        layout = self.layout
        groups = {"mill": layout.mills, "square": layout.squares, "ko": layout.faces.values()}
        self.events = [
            (kind, group)
            for kind in groups
            for group in groups[kind]
            if target in group and own >= set(group)
        ]
        kinds = {kind for kind, _ in self.events}
        earned = 4 if "square" in kinds else 1 if kinds else 0
        self.owed = min(earned, len(self.pieces[3 - self.turn]))
        if "ko" in kinds:
            self.result = (self.turn, "ko")

    def start_turn(self):
        situation = self.position.rsplit(maxsplit=2)[0]
        self.seen[situation] += 1
        if not self.legal():
            self.result = (3 - self.turn, "blocked")
        elif self.seen[situation] == 3:
            self.result = (None, "repetition")
        elif self.quiet >= 100:
            self.result = (None, "no_progress")

"""Users of the stateless AI endpoints."""

from locust import task

from bench.load.calls import Kind
from bench.load.checks import check_choice, check_hint
from bench.load.link import Json
from bench.load.player import Player
from bench.load.positions import BOARDS, Position, positions

_TOP = 3


class _Asker(Player):
    abstract = True

    def question(self) -> tuple[str, Position, Json]:
        """A board, a position on it, and the fields that ask about that."""
        board = self.pick(self.options.boards)
        position = self.random.choice(positions(board))
        fields = {"moves": position.moves, "time_ms": self.options.time_ms}
        return board, position, BOARDS[board]._asdict() | fields


class AiMoves(_Asker):
    """Asks for the computer's step in positions from all phases of play."""

    weight = 4

    @task
    def ask_for_move(self) -> None:
        board, position, fields = self.question()
        level = self.pick(self.options.levels)

        def ask() -> Json:
            choice = self.link.post("/v1/ai/move", fields | {"level": level})
            check_choice(BOARDS[board], position, choice)
            return choice

        self.call(f"ai.move {board} {level}", Kind.SEARCH if level == "hard" else Kind.QUICK, ask)
        self.think()


class AiHints(_Asker):
    """Asks for the three best steps in positions from all phases of play."""

    weight = 1

    @task
    def ask_for_hint(self) -> None:
        board, position, fields = self.question()

        def ask() -> Json:
            hint = self.link.post("/v1/ai/hint", fields | {"top": _TOP})
            check_hint(BOARDS[board], position, _TOP, hint)
            return hint

        self.call(f"ai.hint {board}", Kind.SEARCH, ask)
        self.think()

"""Users of the stateless AI endpoints."""

from locust import task

from bench.load.client.http import Json
from bench.load.outcomes import Kind
from bench.load.scenarios.options import is_searched, opponent_fields
from bench.load.scenarios.positions import BOARDS, Position, positions
from bench.load.scenarios.user import BaseUser
from bench.load.scenarios.validation import check_choice, check_hint

_TOP = 3


class _AiUser(BaseUser):
    abstract = True

    def pick_position(self) -> tuple[str, Position, Json]:
        """A board, a position on it, and the fields that ask about that."""
        board = self.pick(self.options.boards)
        position = self.random.choice(positions(board))
        fields = {"moves": position.moves, "time_ms": self.options.time_ms}
        return board, position, BOARDS[board]._asdict() | fields


class AiMoves(_AiUser):
    """Asks for the computer's step in positions from all phases of play."""

    weight = 4

    @task
    def ask_for_move(self) -> None:
        board, position, fields = self.pick_position()
        level = self.pick(self.options.levels)

        def ask() -> Json:
            choice = self.client.post("/v1/ai/move", fields | opponent_fields(level))
            check_choice(BOARDS[board], position, choice)
            return choice

        self.call(
            f"ai.move {board} {level}", Kind.SEARCH if is_searched(level) else Kind.QUICK, ask
        )


class AiHints(_AiUser):
    """Asks for the three best steps in positions from all phases of play."""

    weight = 1

    @task
    def ask_for_hint(self) -> None:
        board, position, fields = self.pick_position()

        def ask() -> Json:
            hint = self.client.post("/v1/ai/hint", fields | {"top": _TOP})
            check_hint(BOARDS[board], position, _TOP, hint)
            return hint

        self.call(f"ai.hint {board}", Kind.SEARCH, ask)

"""One seat's own account of a timed game, against which each Room is validated."""

from collections import Counter

from bench.load.client.http import Json
from bench.load.outcomes import FailedError
from bench.load.scenarios.positions import Board
from bench.load.scenarios.validation import check_moves, play_steps
from kmcore import Result

# No site would offer this clock, so the test's users meet each other and not real players.
CLOCK = {"initial_s": 307, "increment_s": 7}


class TimedGame:
    def __init__(self, board: Board, seat: int) -> None:
        self.game = board.start()
        self.result: Result | None = None
        self._seat = seat
        self._turns = Counter[int | None]()  # that each player has completed

    def follow(self, room: Json, own_step: str | None = None) -> None:
        """Check the room, and take in the step that it confirms and then the opponent's."""
        state, game = room["state"], self.game
        if own_step:
            self._push(own_step)
        for step in state["moves"][len(game.moves) :]:
            if game.turn == self._seat:
                raise FailedError("a room has a move that nobody made")
            self._push(step)
        check_moves(game, state)
        result = state["result"] and Result(**state["result"])
        if (state["position"], state["turn"]) != (game.position, None if result else game.turn):
            raise FailedError("a room's position does not follow from its moves")
        if self.result not in (None, result) or not self._is_possible(result, room):
            raise FailedError("a room's result does not follow from its game")
        self.result = result
        self._check_series(room)
        self._check_clocks(room)

    def _push(self, step: str) -> None:
        mover = self.game.turn
        play_steps(self.game, [step])
        self._turns[mover] += self.game.turn != mover

    def _is_possible(self, result: Result | None, room: Json) -> bool:
        """These users never claim, nor offer a draw."""
        mover = self.game.turn
        if not (result and mover):
            return result == self.game.result
        if result.reason == "timeout":
            return result.winner == 3 - mover and room["seats"][mover - 1]["clock_ms"] == 0
        if result.reason == "aborted":
            return result.winner is None and not self._turns[mover]
        return result.reason == "resigned"

    def _check_series(self, room: Json) -> None:
        result = self.result
        winners = [result.winner] if result and result.reason != "aborted" else []
        if room["series"] != [winners.count(each) for each in (1, 2, None)]:
            raise FailedError("a room's series does not follow from its result")

    def _check_clocks(self, room: Json) -> None:
        for player, seat in enumerate(room["seats"], 1):
            allowed_ms = (CLOCK["initial_s"] + CLOCK["increment_s"] * self._turns[player]) * 1000
            if seat["clock_ms"] != allowed_ms - seat["thinking_ms"] or seat["clock_ms"] < 0:
                raise FailedError("a clock has gained or lost time")

"""Fetches and shows what every command has: a game's board, its hints and its review."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from kmclient import Board, Client, State
from kmclient.operations import Budget
from kmclient.terminal.screen import Screen
from kmclient.terminal.views.analysis import describe_deciding, describe_hint, describe_review
from kmclient.terminal.views.layout import PlayerInfo, draw_game
from kmclient.terminal.views.status import describe_status

REVIEW_MS = 3000  # a review spreads its time over the whole game


class Presenter:
    def __init__(self, client: Client, screen: Screen, budget: Budget) -> None:
        self.client = client
        self.screen = screen
        self.budget = budget
        self._boards: dict[str, Board] = {}

    def draw(
        self,
        state: State,
        caption: Iterable[Text],
        players: Sequence[PlayerInfo] = (PlayerInfo(), PlayerInfo()),
        suggested: Sequence[str] = (),
    ) -> None:
        if self.screen.as_json:
            return
        kind = f"{state.game} {state.options}"
        if kind not in self._boards:
            self._boards[kind] = self.client.board(state.game, state.options)
        board, size = self._boards[kind], self.screen.size
        self.screen.show(draw_game(board, state, size, list(caption), players, suggested))

    def hint(self, state: State, top: int | None = None) -> None:
        with self.screen.waiting("Thinking"):
            hint = self.client.hint(state.spec(), top, **self.budget)
        self.screen.emit("hint", hint)
        best = [step.move for step in hint.moves[:1]]
        self.draw(state, describe_hint(hint, state.game), suggested=best)

    def review(self, state: State) -> None:
        budget = self.budget.copy()
        if budget.get("time_ms") is None:
            budget["time_ms"] = REVIEW_MS
        with self.screen.waiting("Reviewing"):
            review = self.client.review(state.spec(), **budget)
        self.screen.emit("review", review)
        self.screen.show(describe_review(review, state.game))
        if number := review.summary.deciding_step:
            step = review.steps[number - 1]
            before = self.client.state(state.spec(state.moves[: number - 1]))
            caption = describe_deciding(number, step, state.game)
            self.draw(before, [caption], suggested=[step.best])
        if state.result:
            self.screen.say(describe_status(state))

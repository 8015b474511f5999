"""What every command does with a game: draw it, hint at it and review it."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from kmclient import Board, Client, State
from kmclient.client import Budget
from kmclient.terminal.screen import Screen
from kmclient.terminal.views.advice import tell_deciding, tell_hint, tell_review
from kmclient.terminal.views.story import tell_standing
from kmclient.terminal.views.table import Sitter, draw_table

REVIEW_MS = 3000  # a review spreads its time over the whole game


class Desk:
    def __init__(self, client: Client, screen: Screen, budget: Budget) -> None:
        self.client = client
        self.screen = screen
        self.budget = budget
        self._boards: dict[str, Board] = {}

    def draw(
        self,
        state: State,
        caption: Iterable[Text],
        sitters: Sequence[Sitter] = (Sitter(), Sitter()),
        suggested: Sequence[str] = (),
    ) -> None:
        if self.screen.as_json:
            return
        kind = f"{state.game} {state.options}"
        if kind not in self._boards:
            self._boards[kind] = self.client.board(state.game, state.options)
        board, size = self._boards[kind], self.screen.size
        self.screen.show(draw_table(board, state, size, list(caption), sitters, suggested))

    def hint(self, state: State, top: int | None = None) -> None:
        with self.screen.waiting("Thinking"):
            hint = self.client.hint(state.spec(), top, **self.budget)
        self.screen.emit("hint", hint)
        best = [step.move for step in hint.moves[:1]]
        self.draw(state, tell_hint(hint, state.game), suggested=best)

    def review(self, state: State) -> None:
        budget = self.budget.copy()
        if budget.get("time_ms") is None:
            budget["time_ms"] = REVIEW_MS
        with self.screen.waiting("Reviewing"):
            review = self.client.review(state.spec(), **budget)
        self.screen.emit("review", review)
        self.screen.show(tell_review(review, state.game))
        if number := review.summary.deciding_step:
            step = review.steps[number - 1]
            before = self.client.state(state.spec(state.moves[: number - 1]))
            self.draw(before, [tell_deciding(number, step)], suggested=[step.best])
        if state.result:
            self.screen.say(tell_standing(state))

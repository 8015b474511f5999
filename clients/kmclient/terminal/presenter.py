"""Fetches and shows what every command has: a game's board, turns, hints and review."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from rich.text import Text

from kmclient import Board, Client, ClientError, Review, State
from kmclient.operations import Budget
from kmclient.terminal.keyboard import Keyboard
from kmclient.terminal.move_list import MoveList
from kmclient.terminal.opponents import STRENGTHS, Opponent, as_strength, level_strengths
from kmclient.terminal.screen import Screen
from kmclient.terminal.views.analysis import describe_deciding, describe_hint, describe_review
from kmclient.terminal.views.layout import PlayerInfo, draw_game
from kmclient.terminal.views.status import describe_status
from kmclient.terminal.views.strengths import describe_strengths
from kmclient.terminal.views.turns import describe_history, describe_turns

RETRY_SECONDS = 2  # someone is waiting to hear that the server is down
REVIEW_MS = 3000  # a review spreads its time over the whole game


class Presenter:
    def __init__(self, client: Client, screen: Screen, budget: Budget) -> None:
        self.client = client
        self.screen = screen
        self.budget = budget
        self._boards: dict[str, Board] = {}
        self.move_list = MoveList(client)
        self._reviewed: tuple[State, Review] | None = None

    @cached_property
    def keyboard(self) -> Keyboard:
        """Made on demand, since a command without a prompt may read a record from its input."""
        return Keyboard(self.screen)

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

    def describe_turns(self, state: State, since: int | None = None) -> list[Text]:
        """The last turn in words, or each one that has a step past the first `since`."""
        if self.screen.as_json:
            return []
        since = max(0, len(state.moves) - 1) if since is None else since
        try:
            return describe_turns(self.move_list.of(state), state.game, since)
        except ClientError:  # an older server has no histories, and the game must go on
            return [Text(f"Played: {' '.join(state.moves[since:])}.")]

    def history(self, state: State) -> None:
        steps = self.move_list.of(state)
        self.screen.emit("history", steps=steps)
        self.screen.show(describe_history(steps, state.game))

    def levels(self, state: State, opponent: Opponent) -> None:
        levels = level_strengths(self.client, state.game, state.options)
        self.screen.emit("levels", level_strengths=levels)
        self.screen.show(describe_strengths(STRENGTHS, levels, as_strength(opponent, levels)))

    def hint(self, state: State, top: int | None = None) -> None:
        with self.screen.waiting("Thinking"):
            hint = self.client.hint(state.spec(), top, **self.budget)
        self.screen.emit("hint", hint)
        best = [step.move for step in hint.moves[:1]]
        self.draw(state, describe_hint(hint, state.game), suggested=best)

    def fetch_review(self, state: State) -> Review:
        """The last one is kept, so that a replay has the verdicts that were just listed."""
        if self._reviewed and self._reviewed[0] == state and not self._reviewed[1].degraded:
            return self._reviewed[1]
        budget = self.budget.copy()
        if budget.get("time_ms") is None:
            budget["time_ms"] = REVIEW_MS
        with self.screen.waiting("Reviewing"):
            review = self.client.review(state.spec(), **budget)
        self._reviewed = state, review
        return review

    def review(self, state: State) -> None:
        review = self.fetch_review(state)
        self.screen.emit("review", review)
        self.screen.show(describe_review(review, state.game))
        if number := review.summary.deciding_step:
            step = review.steps[number - 1]
            before = self.client.state(state.spec(state.moves[: number - 1]))
            caption = describe_deciding(number, step, state.game)
            self.draw(before, [caption], suggested=[step.best])
        if state.result:
            self.screen.say(describe_status(state))

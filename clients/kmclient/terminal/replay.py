"""Stepping through a game, with its review where there is one."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text

from kmclient import ApiError, Review, State
from kmclient.games import ReviewedStep
from kmclient.terminal.errors import Exit, KmError
from kmclient.terminal.opponents import DEFAULT_OPPONENT, Opponent, read_opponent
from kmclient.terminal.presenter import Presenter
from kmclient.terminal.prompt import Command, Prompt
from kmclient.terminal.retry import Retry
from kmclient.terminal.views import theme
from kmclient.terminal.views.analysis import describe_overview, describe_verdict
from kmclient.terminal.views.layout import PlayerInfo
from kmclient.terminal.views.status import describe_status

_ADVICE = ("fault", "better", "retry", "review")


class Replay(Prompt):
    """With a reason for `no_advice`, it shows only what was played."""

    label = "replay"
    aliases: ClassVar[dict[str, str]] = Prompt.aliases | {"n": "next", "b": "back", "f": "fault"}

    def __init__(
        self,
        presenter: Presenter,
        game: State,
        *,
        opponent: Opponent | None = None,
        record: str | None = None,
        no_advice: str | None = None,
    ) -> None:
        if not game.moves:
            raise KmError("there are no steps to go through")
        commands = {
            "next": Command(lambda: self._go(self._number + 1), "the next step; or just Enter"),
            "back": Command(lambda: self._go(self._number - 1), "the step before"),
            "end": Command(lambda: self._go(len(game.moves)), "the last step"),
            "turn": Command(self._go_to_turn, "the first step of a turn in the history", "N"),
            "fault": Command(self._next_fault, "the next step that was not best"),
            "better": Command(self._follow_line, "play the better line, a step each time"),
            "retry": Command(self._retry, "play this step again, against the computer", "[LEVEL]"),
            "review": Command(self._list_faults, "list all the faults"),
            "history": Command(lambda: presenter.history(game), "list the turns"),
        }
        if record:
            commands["export"] = Command(lambda to: self.export(to, record), "write it", "FILE")
        super().__init__(presenter, commands, "leave the replay")
        self._game, self._opponent = game, opponent or DEFAULT_OPPONENT
        self._review, self._no_advice = (None, no_advice) if no_advice else self._fetch_review()
        self._number = 0  # of the step that is shown
        self._line_steps = 0  # how many of its better line are on the board instead

    def run(self) -> Exit:
        """A review opens with its summary alone, since a board too would overflow the screen."""
        self.presenter.describe_turns(self._game)  # one call then serves for every step
        if self._review:
            self.screen.show(describe_overview(self._review, self._game.game))
            self.screen.say("Enter shows each step, fault each error, and a number that step.")
            self.screen.say(
                "At any of them, retry plays on against the computer. Or help, or quit."
            )
        else:
            self._go(0)
            self.screen.say(f"There are no verdicts: {self._no_advice}.")
            self.screen.say("Enter shows each step, and a number that step. Or help, or quit.")
        return super().run()

    def step(self, text: str) -> None:
        if not (text.isdecimal() and len(text) <= len(str(len(self._game.moves)))):
            last = len(self._game.moves)
            raise KmError(f"this is a replay: type a step's number up to {last}, help or quit")
        self._go(int(text))

    def step_help(self) -> tuple[str, str]:
        return "NUMBER", f"go to that step, from 0 to {len(self._game.moves)}"

    def press_enter(self) -> None:
        self._go(self._number + 1)

    def offers(self, command: str) -> bool:
        return bool(self._review) or command not in _ADVICE

    def _fetch_review(self) -> tuple[Review | None, str | None]:
        try:
            return self.presenter.fetch_review(self._game), None
        except ApiError as error:
            if error.code != "bad_api_key":
                raise
            return None, "this server needs an API key for the computer's advice"

    def _go(self, number: int) -> None:
        game, total = self._game, len(self._game.moves)
        if not 0 <= number <= total:
            raise KmError("this is the start" if number < 0 else f"the last step is {total}")
        state = game if number == total else self._after(game.moves[:number])
        self._number, self._line_steps = number, 0
        where = f"Step {number} of {total}. " if number else "The start."
        caption = [Text.assemble((where, theme.LABEL), *self.presenter.describe_turns(state))]
        step = self._review.steps[number - 1] if self._review and number else None
        if self._review and step:
            is_deciding = number == self._review.summary.deciding_step
            caption += describe_verdict(step, game.game, is_deciding=is_deciding)
        self.screen.emit("replay", state, step=number, verdict=step)
        self._draw(state, caption, [step.best] if step and step.verdict != "best" else [])

    def _go_to_turn(self, text: str) -> None:
        turns = [str(step.turn) for step in self.presenter.move_list.of(self._game)]
        if text not in turns:
            raise KmError(f"the turns are 1 to {turns[-1]}")
        self._go(turns.index(text) + 1)

    def _next_fault(self) -> None:
        """After the last comes the first again."""
        faults = [at for at, step in enumerate(self._verdicts(), 1) if step.verdict != "best"]
        if not faults:
            raise KmError("every step was a best one")
        self._go(next((at for at in faults if at > self._number), faults[0]))

    def _follow_line(self) -> None:
        steps = self._verdicts()
        line = steps[self._number - 1].pv if self._number else []
        if self._line_steps >= len(line):
            raise KmError("the better line ends here" if line else "no step was better here")
        shown = line[: self._line_steps + 1]
        state = self._after([*self._game.moves[: self._number - 1], *shown])
        self._line_steps += 1
        where = f"Instead of step {self._number}, {len(shown)} of {len(line)}. "
        self.screen.emit("replay", state, step=self._number, line=shown)
        told = Text.assemble((where, theme.LABEL), *self.presenter.describe_turns(state))
        self._draw(state, [told], line[len(shown) : len(shown) + 1])

    def _retry(self, level: str | None = None) -> None:
        self._verdicts()
        self._opponent = read_opponent(level) if level else self._opponent
        before = self._after(self._game.moves[: max(0, self._number - 1)])
        # Without the tags, its record does not name the players of the game that it left.
        self.visit(Retry(self.presenter, replace(before, tags={}), self._opponent))
        self._go(self._number)

    def _list_faults(self) -> None:
        self._verdicts()
        self.presenter.review(self._game)

    def _verdicts(self) -> list[ReviewedStep]:
        """Refuses whatever needs the computer, where it gives no advice."""
        if not self._review:
            raise KmError(str(self._no_advice))
        return self._review.steps

    def _after(self, moves: list[str]) -> State:
        return self.presenter.client.state(self._game.spec(moves))

    def _draw(self, state: State, caption: Iterable[Text], suggested: list[str]) -> None:
        players = [PlayerInfo(name=self._game.tags.get(f"Player{each}")) for each in (1, 2)]
        ending = [describe_status(state)] if state.result else []
        self.presenter.draw(state, [*caption, *ending], players, suggested)

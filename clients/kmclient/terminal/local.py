"""A game at this terminal, against the computer or between two people."""

import time
from abc import abstractmethod
from collections.abc import Sequence

from rich.text import Text

from kmclient import Spec, State
from kmclient.terminal import opponents
from kmclient.terminal.errors import Exit, KmError
from kmclient.terminal.presenter import Presenter
from kmclient.terminal.prompt import Command
from kmclient.terminal.saves import Save, SeatChoice, new_save
from kmclient.terminal.session import Session
from kmclient.terminal.undo import undo_point
from kmclient.terminal.views.layout import PlayerInfo
from kmclient.terminal.views.status import PAUSED, describe_status
from kmclient.terminal.views.theme import NAMES


class LocalSession(Session):
    """A subclass says how the game begins, and where it is kept."""

    def __init__(
        self,
        presenter: Presenter,
        save: Save,
        state: State,
        commands: dict[str, Command],
        quit_help: str,
    ) -> None:
        own = {
            "undo": Command(self._undo, "take back your last move"),
            "hint": Command(self._hint, "show the best steps, and why"),
            "pause": Command(lambda: self._set_paused(True), "stop the clocks"),
            "resume": Command(lambda: self._set_paused(False), "go on after a pause"),
            "resign": Command(self._resign, "give up this game"),
        }
        if save.level:
            own["level"] = Command(self._set_level, "easy, medium, hard or 1 to 20", "[LEVEL]")
        super().__init__(presenter, own | commands, quit_help)
        self.save = save
        self._state = state
        self._clock_read_at = time.monotonic()

    @property
    def state(self) -> State:
        return self._state

    @abstractmethod
    def greeting(self) -> str: ...

    def keep(self) -> None:
        """Called after every change to `save`."""

    def afterword(self) -> list[Text]:
        """What to say as the game ends."""
        return []

    def run(self) -> Exit:
        self._update()
        self._publish(*self.presenter.describe_turns(self.state), Text(self.greeting()))
        try:
            return super().run()
        finally:
            self._update()

    def show(self, *messages: Text, afterword: Sequence[Text] = ()) -> None:
        self._charge_clock()
        save, state = self.save, self.state
        caption = [*(messages or self.presenter.describe_turns(state))]
        caption += [PAUSED if save.paused else describe_status(state), *afterword]
        self.presenter.draw(state, caption, list(map(PlayerInfo, save.roles, save.thinking_ms)))

    def step(self, text: str) -> None:
        self._refuse_if_stopped()
        if self._is_computers_turn():
            raise KmError("the computer has yet to move")
        moves = [*self.state.moves, text]
        # As one text a line may hold many steps, which would let it play for the computer.
        self._advance(self.state.spec(moves if self.save.level else "\n".join(moves)))

    def catch_up(self) -> None:
        client, budget = self.presenter.client, self.presenter.budget
        strength = self.save.strength
        level = None if strength else self.save.level
        while self._is_computers_turn():
            with self.screen.waiting("The computer is thinking"):
                choice = client.best_move(self.state.spec(), level, strength=strength, **budget)
            self._advance(self.state.spec([*self.state.moves, choice.move]))

    def begin_again(self, state: State, seat: SeatChoice) -> None:
        self.save = new_save(self.presenter.client, state, self.save.opponent, seat)
        self._state, self._clock_read_at = state, time.monotonic()
        self._update()
        self._publish()

    def _advance(self, spec: Spec) -> None:
        before = self.state
        self._update(self.presenter.client.state(spec))
        if self.state.moves != before.moves:
            told = self.presenter.describe_turns(self.state, len(before.moves))
            is_midway = before.turn == self.state.turn and self._is_computers_turn()
            self._publish(*([] if is_midway else told), has_ended=bool(self.state.result))

    def _undo(self) -> None:
        self._refuse_if_stopped()
        state, seat = self.state, self.save.seat if self.save.level else None
        kept = undo_point(self.presenter.client, state, seat)
        if kept is None:
            raise KmError("there is nothing to undo", "nothing_to_undo")
        self._update(self.presenter.client.state(state.spec(state.moves[:kept])))
        self._publish(Text(f"Took back {' '.join(state.moves[kept:])}."))

    def _hint(self) -> None:
        self._refuse_if_stopped()
        self.presenter.hint(self.state)

    def _set_paused(self, paused: bool) -> None:
        if paused and self.state.result:
            raise KmError("the game is over", "game_over")
        self._charge_clock()
        self.save.paused = paused
        self._update()
        self._publish()

    def _resign(self) -> None:
        if not self.state.turn:
            raise KmError("the game is over", "game_over")
        loser = self.save.seat if self.save.level else self.state.turn
        self.confirm(f"Resign this game as {NAMES[loser]}?")
        self._charge_clock()
        self.save.resigned, self.save.paused = loser, False
        self._update(self.save.with_ending(self.state))
        self._publish(has_ended=True)

    def _set_level(self, level: str | None = None) -> None:
        if level is None:
            self.presenter.levels(self.state, self.save.opponent or opponents.DEFAULT_OPPONENT)
            return
        self.save.set_opponent(self.presenter.client, opponents.read_opponent(level))
        self._update()
        self._publish()

    def _is_computers_turn(self) -> bool:
        return (
            bool(self.state.turn) and self.state.turn == self.save.computer and not self.save.paused
        )

    def _refuse_if_stopped(self) -> None:
        if self.save.resigned:
            raise KmError("the game was resigned; type new for another", "game_over")
        if self.save.paused:
            raise KmError("the game is paused; type resume to go on", "paused")

    def _charge_clock(self) -> None:
        now = time.monotonic()
        if self.state.turn and not self.save.paused:
            self.save.thinking_ms[self.state.turn - 1] += round(1000 * (now - self._clock_read_at))
        self._clock_read_at = now

    def _update(self, state: State | None = None) -> None:
        self._charge_clock()
        self._state = state or self.state
        self.save.moves = self.state.moves
        self.keep()

    def _publish(self, *messages: Text, has_ended: bool = False) -> None:
        save = self.save
        sides = {"level": save.level, "strength": save.strength, "computer": save.computer}
        self.screen.emit(
            "state", self.state, **sides, paused=save.paused, thinking_ms=save.thinking_ms
        )
        if self._is_computers_turn():
            self.screen.show(messages)
        else:
            self.show(*messages, afterword=self.afterword() if has_ended else ())

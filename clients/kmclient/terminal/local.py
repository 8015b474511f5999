"""`km play`: a game at this terminal, saved after every change."""

import time

from rich.text import Text

from kmclient import Spec, State
from kmclient.terminal.errors import Exit, KmError
from kmclient.terminal.presenter import Presenter
from kmclient.terminal.saves import LEVELS, STRENGTHS, Save, new_save
from kmclient.terminal.session import Command, Session
from kmclient.terminal.storage import StoredFile
from kmclient.terminal.views.layout import PlayerInfo
from kmclient.terminal.views.status import PAUSED, describe_status, describe_steps

_HUMAN, _COMPUTER = 1, 2


class LocalSession(Session):
    def __init__(
        self, presenter: Presenter, file: StoredFile[Save], save: Save, state: State
    ) -> None:
        commands = {
            "undo": Command(self._undo, "take back your last move"),
            "hint": Command(self._hint, "show the best steps, and why"),
            "pause": Command(lambda: self._set_paused(True), "stop the clocks"),
            "resume": Command(lambda: self._set_paused(False), "go on after a pause"),
            "new": Command(self._start_again, "start a new game"),
        }
        if save.level:
            commands["level"] = Command(self._set_level, "easy, medium, hard or 1 to 20", "LEVEL")
        super().__init__(presenter, commands)
        self._state = state
        self._file = file
        self._save = save
        self._clock_read_at = time.monotonic()

    @property
    def state(self) -> State:
        return self._state

    def run(self) -> Exit:
        self._store()
        opening = f"Resuming at step {len(self.state.moves) + 1}." if self.state.moves else ""
        self._publish(Text(f"{opening or 'A new game.'} Type a step, or help."))
        try:
            return super().run()
        finally:
            self._store()

    def show(self, *messages: Text) -> None:
        self._charge_clock()
        level = f"strength {self._save.strength}" if self._save.strength else self._save.level
        roles = ("you", f"computer, {level}") if level else ("", "")
        caption = [*messages, PAUSED if self._save.paused else describe_status(self.state)]
        self.presenter.draw(
            self.state, caption, list(map(PlayerInfo, roles, self._save.thinking_ms))
        )

    def step(self, text: str) -> None:
        self._refuse_if_paused()
        if self._is_computers_turn():
            raise KmError("the computer has yet to move")
        moves = [*self.state.moves, text]
        # As one text a line may hold many steps, which would let it play for the computer.
        self._advance(self.state.spec(moves if self._save.level else "\n".join(moves)))

    def catch_up(self) -> None:
        client, budget = self.presenter.client, self.presenter.budget
        strength = self._save.strength
        level = None if strength else self._save.level
        while self._is_computers_turn():
            with self.screen.waiting("The computer is thinking"):
                choice = client.best_move(self.state.spec(), level, strength=strength, **budget)
            self._advance(self.state.spec([*self.state.moves, choice.move]))

    def _advance(self, spec: Spec) -> None:
        before = self.state
        self._store(self.presenter.client.state(spec))
        if self.state.moves != before.moves:
            self._publish(describe_steps(before, self.state))

    def _undo(self) -> None:
        self._refuse_if_paused()
        state = self.state
        kept = state.undo_to[_HUMAN - 1] if self._save.level else state.last_move_start
        if state.last_move_start is None:
            kept = self._search_undo_point()
        if kept is None:
            raise KmError("there is nothing to undo", "nothing_to_undo")
        self._store(self.presenter.client.state(state.spec(state.moves[:kept])))
        self._publish(Text(f"Took back {' '.join(state.moves[kept:])}."))

    def _search_undo_point(self) -> int | None:
        """For an older server, which sends no `undo_to`. A capture goes with its move."""
        state, client = self.state, self.presenter.client
        for kept in reversed(range(len(state.moves))):
            if not state.moves[kept].startswith("x") and (
                not self._save.level or client.state(state.spec(state.moves[:kept])).turn == _HUMAN
            ):
                return kept
        return None

    def _hint(self) -> None:
        self._refuse_if_paused()
        self.presenter.hint(self.state)

    def _set_paused(self, paused: bool) -> None:
        if paused and self.state.result:
            raise KmError("the game is over", "game_over")
        self._charge_clock()
        self._save.paused = paused
        self._store()
        self._publish()

    def _set_level(self, level: str) -> None:
        opponents = {str(each): each for each in (*LEVELS, *STRENGTHS)}
        if level.lower() not in opponents:
            raise KmError(f"the levels are {', '.join(LEVELS)}, and the strengths 1 to 20")
        self._save.set_opponent(self.presenter.client, opponents[level.lower()])
        self._store()
        self._publish()

    def _start_again(self) -> None:
        if not self.state.result and self.state.moves:
            self.confirm("Give up this game for a new one?")
        self._state = self.presenter.client.state(Spec(self.state.game, self.state.options))
        self._save = new_save(self.presenter.client, self.state, self._save.opponent)
        self._clock_read_at = time.monotonic()
        self._store()
        self._publish()

    def _is_computers_turn(self) -> bool:
        return bool(self._save.level) and self.state.turn == _COMPUTER and not self._save.paused

    def _refuse_if_paused(self) -> None:
        if self._save.paused:
            raise KmError("the game is paused; type resume to go on", "paused")

    def _charge_clock(self) -> None:
        now = time.monotonic()
        if self.state.turn and not self._save.paused:
            self._save.thinking_ms[self.state.turn - 1] += round(1000 * (now - self._clock_read_at))
        self._clock_read_at = now

    def _store(self, state: State | None = None) -> None:
        self._charge_clock()
        self._state = state or self.state
        self._save.moves = self.state.moves
        self._file.write(self._save)

    def _publish(self, *messages: Text) -> None:
        save = self._save
        opponent = {"level": save.level, "strength": save.strength}
        self.screen.emit(
            "state", self.state, **opponent, paused=save.paused, thinking_ms=save.thinking_ms
        )
        if self._is_computers_turn():
            self.screen.show(messages)
        else:
            self.show(*messages)

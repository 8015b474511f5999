"""`km play`: a local game that is saved after every change."""

from rich.text import Text

from kmclient import ClientError, Spec, State
from kmclient.terminal.errors import KmError
from kmclient.terminal.flags import SEATS
from kmclient.terminal.local import LocalSession
from kmclient.terminal.opponents import as_strength, level_strengths, suggest_strength
from kmclient.terminal.presenter import Presenter
from kmclient.terminal.prompt import Command
from kmclient.terminal.replay import Replay
from kmclient.terminal.saves import Save
from kmclient.terminal.storage import StoredFile


class SavedGame(LocalSession):
    def __init__(
        self, presenter: Presenter, file: StoredFile[Save], save: Save, state: State
    ) -> None:
        new = Command(self._new, "start a new game")
        if save.level:
            new = Command(self._new, "start a new game; as gold, coral or random", "[SEAT]")
        commands = {"new": new, "replay": Command(self._replay, "step through the game so far")}
        super().__init__(presenter, save, state, commands, "leave; the game can be resumed")
        self._file = file

    def greeting(self) -> str:
        opening = f"Resuming at step {len(self.state.moves) + 1}." if self.state.moves else ""
        return f"{opening or 'A new game.'} Type a step, or help."

    def keep(self) -> None:
        self.save.format = self.save.needed_format
        self._file.write(self.save)

    def afterword(self) -> list[Text]:
        state, opponent = self.state, self.save.opponent
        if not (opponent and state.result and state.result.winner) or self.screen.as_json:
            return []
        try:
            levels = level_strengths(self.presenter.client, state.game, state.options)
        except (KmError, ClientError):  # the result must be shown all the same
            return []
        has_won = state.result.winner == self.save.seat
        advice = suggest_strength(as_strength(opponent, levels), has_won=has_won)
        return [Text(advice)] if advice else []

    def _new(self, seat: str | None = None) -> None:
        if seat is not None and seat.lower() not in SEATS:
            raise KmError("type it as: new gold, new coral or new random")
        if not self.state.result and self.state.moves:
            self.confirm("Give up this game for a new one?")
        state = self.presenter.client.state(Spec(self.state.game, self.state.options))
        self.begin_again(state, SEATS[seat.lower()] if seat else self.save.seat)

    def _replay(self) -> None:
        self.visit(Replay(self.presenter, self.state, opponent=self.save.opponent))
        self.show()

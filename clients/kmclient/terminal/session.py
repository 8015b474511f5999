"""The commands that every game in play has."""

from abc import abstractmethod

from kmclient import State
from kmclient.games import other
from kmclient.terminal.presenter import Presenter
from kmclient.terminal.prompt import Command, Prompt

_MOVES_SHOWN = 200  # there can be over a thousand


class Session(Prompt):
    def __init__(
        self,
        presenter: Presenter,
        commands: dict[str, Command],
        quit_help: str = "leave; the game can be resumed",
    ) -> None:
        commands = commands | {
            "history": Command(lambda: presenter.history(self.state), "list the turns so far"),
            "review": Command(self.review, "annotate every step so far"),
            "moves": Command(self._list_moves, "list the legal steps"),
            "board": Command(self.show, "draw the board again"),
            "export": Command(self._export, "write the game's record", "FILE"),
        }
        super().__init__(presenter, commands, quit_help)

    @property
    @abstractmethod
    def state(self) -> State:
        """The game as it stands."""

    @abstractmethod
    def show(self) -> None:
        """Draw the game, and say what is due."""

    def step_help(self) -> tuple[str, str]:
        return self.state.legal[0] if self.state.legal else "STEP", "play a step; Tab completes"

    def completions(self) -> list[str]:
        return self.state.legal

    def review(self) -> None:
        self.presenter.review(self.state)
        if self.keyboard.is_interactive and self.state.moves and "replay" in self._commands:
            self.screen.say("Type replay to step through it, and to try a move again.")

    def record(self) -> str:
        result, resigned = self.state.result, None
        if result and result.winner and result.reason == "resigned":
            resigned = other(result.winner)
        return self.presenter.client.record(self.state.spec(), resigned=resigned)

    def _list_moves(self) -> None:
        legal = self.state.legal
        more = f" and {len(legal) - _MOVES_SHOWN} more" if len(legal) > _MOVES_SHOWN else ""
        self.screen.emit("moves", legal=legal)
        self.screen.say(" ".join(legal[:_MOVES_SHOWN]) + more or "The game is over.")

    def _export(self, name: str) -> None:
        self.export(name, self.record())

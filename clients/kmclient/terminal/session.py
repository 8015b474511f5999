"""The prompt: its loop, and the commands that every game has."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from rich.text import Text

from kmclient import ClientError, State
from kmclient.games import Player
from kmclient.terminal.errors import Exit, KmError, to_km_error
from kmclient.terminal.keyboard import Keyboard
from kmclient.terminal.presenter import Presenter
from kmclient.terminal.record_files import write_record
from kmclient.terminal.views import theme

_MOVES_SHOWN = 200  # there can be over a thousand


class Command(NamedTuple):
    run: Callable[..., object]
    help: str
    argument: str = ""


class Session(ABC):
    def __init__(self, presenter: Presenter, commands: dict[str, Command]) -> None:
        self.presenter = presenter
        self.screen = presenter.screen
        self.keyboard = Keyboard(presenter.screen, lambda: [*self._offered(), *self.state.legal])
        self._is_over = False
        self._exit = Exit.OK
        self._commands = commands | {
            "review": Command(self.review, "annotate every step so far"),
            "moves": Command(self._list_moves, "list the legal steps"),
            "board": Command(self.show, "draw the board again"),
            "export": Command(self._export, "write the game's record", "FILE"),
            "help": Command(self._help, "show this list"),
            "quit": Command(self._quit, "leave; the game can be resumed"),
        }

    @property
    @abstractmethod
    def state(self) -> State:
        """The game as it stands."""

    @abstractmethod
    def show(self) -> None:
        """Draw the game, and say what is due."""

    @abstractmethod
    def step(self, text: str) -> None:
        """Play what was typed."""

    def catch_up(self) -> None:  # noqa: B027 (optional)
        """Do whatever is due before the next line is read."""

    def review(self) -> None:
        self.presenter.review(self.state)

    def record(self) -> str:
        result, resigned = self.state.result, None
        if result and result.reason == "resigned":
            resigned = _other(result.winner)
        return self.presenter.client.record(self.state.spec(), resigned=resigned)

    def offers(self, command: str) -> bool:
        """Whether help and Tab name the command. One that is typed anyway says why it fails."""
        return True

    def run(self) -> Exit:
        while not self._is_over:
            self._attempt(self.catch_up)
            line = self.keyboard.read()
            if line is None:
                self.end_input()
                break
            if line and not line.startswith("#"):
                self._attempt(self._dispatch, line)
        return self._exit

    def end_input(self) -> None:  # noqa: B027 (optional)
        """Do whatever is due when there are no more lines."""

    def confirm(self, question: str) -> None:
        """Go on only if a person says yes. A script means what it says."""
        if self.keyboard.is_interactive:
            self.screen.say(f"{question} Type yes or no.")
            if (self.keyboard.read() or "").lower() not in ("y", "yes"):
                raise KmError("nothing was changed")

    def _attempt(self, action: Callable[..., None], *arguments: str) -> None:
        """A person can try again after most failures. A script goes on only after a refusal."""
        try:
            action(*arguments)
        except (KmError, ClientError) as error:
            failure = to_km_error(error)
            is_interactive = self.keyboard.is_interactive
            if failure.exit == Exit.ROOM or not (is_interactive or failure.exit == Exit.REFUSED):
                raise failure from None
            self.screen.report_error(failure)
            if not is_interactive:
                self._exit = Exit.REFUSED

    def _dispatch(self, line: str) -> None:
        word, *rest = line.split(maxsplit=1)
        name = {"?": "help", "q": "quit", "exit": "quit"}.get(word.lower(), word.lower())
        if (command := self._commands.get(name)) is None:
            self.step(line)
        elif bool(rest) != bool(command.argument):
            raise KmError(f"type it as: {name} {command.argument}".rstrip())
        else:
            command.run(*rest)

    def _offered(self) -> dict[str, Command]:
        return {name: each for name, each in self._commands.items() if self.offers(name)}

    def _list_moves(self) -> None:
        legal = self.state.legal
        more = f" and {len(legal) - _MOVES_SHOWN} more" if len(legal) > _MOVES_SHOWN else ""
        self.screen.emit("moves", legal=legal)
        self.screen.say(" ".join(legal[:_MOVES_SHOWN]) + more or "The game is over.")

    def _export(self, name: str) -> None:
        write_record(name, self.record())
        self.screen.emit("exported", file=name)
        self.screen.say(f"The record is in {name}.")

    def _help(self) -> None:
        rows = {self.state.legal[0] if self.state.legal else "STEP": "play a step; Tab completes"}
        rows |= {f"{name} {each.argument}": each.help for name, each in self._offered().items()}
        self.screen.show(
            Text.assemble((f"  {usage:14}", "bold"), (help, theme.LABEL))
            for usage, help in rows.items()
        )

    def _quit(self) -> None:
        self._is_over = True


def _other(player: Player | None) -> Player:
    return 2 if player == 1 else 1

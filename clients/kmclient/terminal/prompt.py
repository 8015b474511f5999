"""The prompt: its loop, its table of commands, and its help."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text

from kmclient import ClientError
from kmclient.terminal.errors import Exit, KmError, to_km_error
from kmclient.terminal.presenter import Presenter
from kmclient.terminal.record_files import write_record
from kmclient.terminal.views import theme


class Command(NamedTuple):
    """An `argument` in square brackets may be left out."""

    run: Callable[..., object]
    help: str
    argument: str = ""


class Prompt(ABC):
    label: ClassVar[str] = ""  # tells a prompt from the one that it was opened at
    aliases: ClassVar[dict[str, str]] = {"?": "help", "q": "quit", "exit": "quit"}

    def __init__(self, presenter: Presenter, commands: dict[str, Command], quit_help: str) -> None:
        self.presenter = presenter
        self.screen = presenter.screen
        self.keyboard = presenter.keyboard
        self._is_over = False
        self._exit = Exit.OK
        self._commands = commands | {
            "help": Command(self._help, "show this list"),
            "quit": Command(self.quit, quit_help),
        }

    @abstractmethod
    def step(self, text: str) -> None:
        """Take a line that is no command."""

    @abstractmethod
    def step_help(self) -> tuple[str, str]:
        """An example of such a line, and what it does."""

    def completions(self) -> Sequence[str]:
        """What Tab offers besides commands."""
        return ()

    def catch_up(self) -> None:  # noqa: B027 (optional)
        """Do whatever is due before the next line is read."""

    def press_enter(self) -> None:  # noqa: B027 (optional)
        """Take a person's blank line."""

    def end_input(self) -> None:  # noqa: B027 (optional)
        """Do whatever is due when there are no more lines."""

    def offers(self, command: str) -> bool:
        """Whether help and Tab name the command. One that is typed anyway says why it fails."""
        return True

    def run(self) -> Exit:
        while not self._is_over:
            self._attempt(self.catch_up)
            line = self.keyboard.read(self.label, lambda: [*self._offered(), *self.completions()])
            if line is None:
                self.end_input()
                break
            if not line and self.keyboard.is_interactive:
                self._attempt(self.press_enter)
            elif line and not line.startswith("#"):
                self._attempt(self._dispatch, line)
        return self._exit

    def visit(self, inner: "Prompt") -> None:
        """Run another prompt until it is left. What it refused counts for the exit code."""
        self._exit = inner.run() or self._exit

    def quit(self) -> None:
        self._is_over = True

    def confirm(self, question: str, *warnings: str) -> None:
        """Go on only if a person says yes. A script means what it says."""
        if self.keyboard.is_interactive:
            self.screen.say(*warnings, f"{question} Type yes or no.")
            answer = (self.keyboard.read() or "no").lower()
            if answer in ("n", "no"):
                raise KmError("nothing was changed")
            if answer not in ("y", "yes"):
                raise KmError(f'nothing was changed: "{question}" needed a yes or a no')

    def export(self, name: str, record: str) -> None:
        write_record(name, record)
        self.screen.emit("exported", file=name)
        self.screen.say(f"The record is in {name}.")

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
        name = self.aliases.get(word.lower(), word.lower())
        if (command := self._commands.get(name)) is None:
            self.step(line)
        elif bool(rest) == bool(command.argument) or command.argument.startswith("["):
            command.run(*rest)
        else:
            raise KmError(f"type it as: {name} {command.argument}".rstrip())

    def _offered(self) -> dict[str, Command]:
        return {name: each for name, each in self._commands.items() if self.offers(name)}

    def _help(self) -> None:
        rows = [(f"{name} {each.argument}", each.help) for name, each in self._offered().items()]
        self.screen.show(
            Text.assemble((f"  {usage:16}", "bold"), (help, theme.LABEL))
            for usage, help in [self.step_help(), *rows]
        )

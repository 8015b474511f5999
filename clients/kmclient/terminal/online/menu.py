"""A numbered list, from which a person may choose."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rich.text import Text

from kmclient.terminal.errors import Exit, KmError
from kmclient.terminal.presenter import Presenter
from kmclient.terminal.views import theme


class Entry(NamedTuple):
    summary: Text
    command: str  # does the same as `open`, for whoever has no prompt
    open: Callable[[], Exit]


def run_menu(presenter: Presenter, find: Callable[[], Sequence[Entry]], empty: str) -> Exit:
    screen = presenter.screen
    while entries := find():
        for number, entry in enumerate(entries, 1):
            screen.say(Text.assemble((f"{number:3}  ", "bold"), entry.summary))
            if not screen.has_person:
                screen.say(Text(f"     {entry.command}", theme.LABEL))
        if not screen.has_person:
            return Exit.OK
        choices = {str(number): entry for number, entry in enumerate(entries, 1)}
        screen.say("Type a number, Enter to look again, or quit.")
        while (line := presenter.keyboard.read(words=partial(list, choices))) != "":
            if line is None or line.lower() in ("q", "quit", "exit"):
                return Exit.OK
            if line in choices:
                return choices[line].open()
            screen.report_error(KmError("type a number from the list, or quit"))
    screen.say(empty)
    return Exit.OK

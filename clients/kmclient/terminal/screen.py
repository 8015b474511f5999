"""All output: styled lines for people, or one JSON object a line for scripts."""

import json
import os
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext

import msgspec
from rich.console import Console
from rich.text import Text

from kmclient.terminal.errors import KmError
from kmclient.terminal.views import theme


def printable(text: str) -> str:
    """The text with nothing that a terminal would act on, and as long as it was."""
    return "".join(character if character.isprintable() else "?" for character in text)


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


class Screen:
    """Callers give both forms of what they have to say, and the one that is wanted is written."""

    def __init__(self, *, as_json: bool) -> None:
        self.as_json = as_json
        self._console = _Console(color_system=None if os.environ.get("NO_COLOR") else "auto")
        self.is_live = sys.stdout.isatty() and not as_json

    @property
    def has_person(self) -> bool:
        """Whether someone both types and reads, so that km may ask what was not asked for."""
        return self.is_live and sys.stdin.isatty()

    @property
    def size(self) -> tuple[int, int]:
        """Columns and lines. A pipe has no last line."""
        return self._console.width, self._console.height if self.is_live else sys.maxsize

    def say(self, *lines: Text | str) -> None:
        self.show(Text(line) if isinstance(line, str) else line for line in lines)

    def show(self, lines: Iterable[Text]) -> None:
        """Nothing is read as markup, and no line can move the cursor or begin another."""
        if self.as_json:
            return
        safe = (Text(self._fit(line.plain), line.style, spans=line.spans) for line in lines)
        if text := list(safe):
            self._console.print(Text("\n").join(text), soft_wrap=True)

    def emit(self, kind: str, *values: object, **fields: object) -> None:
        """Write one object with the fields of all the values."""
        if self.as_json:
            event = {"type": kind}
            for value in (*values, fields):
                event |= msgspec.to_builtins(value)
            print(json.dumps(event, separators=(",", ":")), flush=True)  # escapes all but ASCII

    def report_error(self, error: KmError) -> None:
        self.emit("error", code=error.code, detail=str(error))
        print(f"km: {printable(str(error))}", file=sys.stderr, flush=True)

    def waiting(self, message: str) -> AbstractContextManager[object]:
        if self.is_live and self._console.color_system:
            return self._console.status(Text(message, theme.LABEL), spinner="line")
        return nullcontext()

    def _fit(self, text: str) -> str:
        text, encoding = printable(text), self._console.encoding
        if encoding.startswith("utf"):
            return text
        return text.translate(theme.ASCII).encode(encoding, "replace").decode(encoding)

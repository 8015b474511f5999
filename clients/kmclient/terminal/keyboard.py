"""All input: a prompt with history and completion, or the lines of a pipe."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from kmclient.terminal.screen import Screen, printable

with suppress(ImportError):  # some builds of Python lack it
    import readline

_PROMPT = "> "
_ERASE_LINE = "\r\x1b[K"


class Keyboard:
    def __init__(self, screen: Screen) -> None:
        self.is_interactive = sys.stdin.isatty()
        self._has_prompt = screen.has_person
        self._is_prompting = False
        self._prompt = _PROMPT
        self._words: Callable[[], Iterable[str]] = list
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace", newline=None)
        self._can_edit = self._has_prompt and "readline" in sys.modules
        if self._can_edit:
            readline.set_completer(self._complete)
            readline.set_completer_delims(" ")
            is_libedit = "libedit" in (readline.__doc__ or "")
            readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")

    def read(self, label: str = "", words: Callable[[], Iterable[str]] = list) -> str | None:
        """The next line, or None at the end of the input. `words` gives what Tab may complete."""
        self._prompt, self._words = label + _PROMPT, words
        if not self._has_prompt:
            line = sys.stdin.readline()
            return line.removeprefix("\ufeff").strip() if line else None
        self._is_prompting = True
        try:
            return input(self._prompt).strip()
        except EOFError:
            print()
            return None
        except BaseException:
            print()  # what follows must not share the prompt's line
            raise
        finally:
            self._is_prompting = False

    @contextmanager
    def suspended_prompt(self) -> Iterator[None]:
        """Let another thread write above the prompt, keeping what has been typed."""
        if self._is_prompting:
            print(_ERASE_LINE, end="", flush=True)
        yield
        if self._is_prompting:
            typed = readline.get_line_buffer() if self._can_edit else ""
            print(_ERASE_LINE + self._prompt + printable(typed), end="", flush=True)

    def _complete(self, typed: str, index: int) -> str | None:
        found = [word for word in self._words() if word.lower().startswith(typed.lower())]
        return printable(found[index]) if index < len(found) else None

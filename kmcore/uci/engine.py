"""The protocol's commands. A search runs on a second thread, so that `stop` is heard."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from importlib.metadata import version
from typing import Any

from kmcore.errors import printable, quote
from kmcore.game import Game
from kmcore.morris.tablebase.errors import TablebaseError
from kmcore.replay import DRAWS_BY_RULE
from kmcore.uci.limits import Limits, read_limits
from kmcore.uci.options import GAME_OPTIONS, Settings, declarations
from kmcore.uci.search import Search

_REFUSALS = ValueError, TablebaseError


class _Job:
    def __init__(self, search: Search, limits: Limits) -> None:
        self.search, self.until_stopped = search, limits.until_stopped
        self.stopped = threading.Event()
        self.done: Future[None] = Future()


class Engine:
    def __init__(self, write: Callable[[str], None]) -> None:
        self._write, self._writing = write, threading.Lock()
        self._settings = Settings()
        self._position: list[str] = ["startpos"]
        self._jobs: list[_Job] = []
        self._thread = ThreadPoolExecutor(1)  # always the same one, which keeps its tables
        self._commands: dict[str, Callable[[list[str]], None]] = {
            "uci": self._identify,
            "isready": lambda words: self._say("readyok"),
            "setoption": self._set_option,
            "ucinewgame": lambda words: self._set_position(["startpos"]),
            "position": self._set_position,
            "go": self._go,
            "stop": lambda words: self._stop(),
            "ponderhit": lambda words: self._stop(),
            "debug": lambda words: None,
            "d": self._draw,
        }

    def serve(self, lines: Iterable[str]) -> None:
        """Until `quit`. At the end of the input, a search that has a limit is let finish."""
        try:
            for command, *words in filter(None, map(str.split, lines)):
                if command == "quit":
                    return
                self._obey(command, words)
            self._stop(only_endless=True)
            self._thread.shutdown()
        finally:
            self._stop()
            self._thread.shutdown()

    def _obey(self, command: str, words: list[str]) -> None:
        try:
            if command not in self._commands:
                known = ", ".join([*self._commands, "quit"])
                raise ValueError(f"unknown command {quote(command)}; the commands are {known}")
            self._commands[command](words)
        except _REFUSALS as error:
            self._say(_error_line(error))

    def _say(self, line: str) -> None:
        with self._writing:
            self._write(line)

    def _identify(self, words: list[str]) -> None:
        identity = f"id name kmcore {version('kmcore')}", "id author the kmcore project"
        for line in (*identity, *declarations(), "uciok"):
            self._say(line)

    def _set_option(self, words: list[str]) -> None:
        if words[:1] != ["name"]:
            raise ValueError("an option is set by: setoption name NAME value VALUE")
        name, value = _split_at("value", words[1:])
        if self._settings.set(" ".join(name), " ".join(value)) in GAME_OPTIONS:
            self._position = ["startpos"]

    def _set_position(self, words: list[str]) -> None:
        """A bad one is kept, so that `go` fails too, and does not search an earlier position."""
        self._position = words
        self._game()

    def _game(self) -> Game[Any]:
        start, moves = _split_at("moves", self._position)
        if start != ["startpos"] and (start[:1] != ["fen"] or not start[1:]):
            raise ValueError("a position is startpos or fen POSITION, and then any moves STEPS")
        game = self._settings.new_game(" ".join(start[1:]) or None)
        game.play(moves)
        return game

    def _draw(self, words: list[str]) -> None:
        game = self._game()
        self._say(f"{game}\nFen: {game.position}")

    def _go(self, words: list[str]) -> None:
        """It waits its turn behind a search that has a limit, and ends one that has none."""
        self._jobs = [job for job in self._jobs if not job.done.done()]
        self._stop(only_endless=True)
        try:
            game, settings = self._game(), self._settings
            limits = read_limits(words, game, settings["MoveTimeMs"], settings["MoveOverhead"])
        except _REFUSALS as error:
            self._thread.submit(self._say, _error_line(error))
            self._thread.submit(self._say, "bestmove none")
            return
        if game.result:
            answer = "draw" if game.result.reason in DRAWS_BY_RULE else "none"
            self._thread.submit(self._say, f"bestmove {answer}")
            return
        self._jobs.append(job := _Job(Search(game, settings, limits, self._say), limits))
        job.done = self._thread.submit(self._answer, job)

    def _answer(self, job: _Job) -> None:
        try:
            step = job.search.run()
        except TablebaseError as error:
            self._say(_error_line(error))
            step = "none"
        if job.until_stopped:
            job.stopped.wait()
        self._say(f"bestmove {step}")

    def _stop(self, *, only_endless: bool = False) -> None:
        for job in self._jobs:
            if job.until_stopped or not only_endless:
                job.search.cancel.set()
                job.stopped.set()


def _error_line(error: Exception) -> str:
    return f"info string error: {printable(error)}"


def _split_at(keyword: str, words: list[str]) -> tuple[list[str], list[str]]:
    index = words.index(keyword) if keyword in words else len(words)
    return words[:index], words[index + 1 :]

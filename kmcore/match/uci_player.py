"""A UCI program as a player."""

import re
import shlex
from typing import Any

from msgspec.structs import asdict

from kmcore.boards import board_name, new_board
from kmcore.errors import quote
from kmcore.game import Game
from kmcore.match.players import CLAIMED_DRAW, MatchError, check_limits
from kmcore.match.program import ProgramPlayer
from kmcore.tags import tag_for

_OPTION = re.compile(r"option name (.+?) type ")
_NODES = re.compile(r"\bnodes (\d{1,18})")
_READY_SECONDS = 30
_OUR_NAME = "id name kmcore "
_LARGEST_SEED = 2**31 - 1  # and 0 stands for none
_GAME_IS_OVER = "draw", "none", "(none)", "0000"  # by the program's own rules


class UciPlayer(ProgramPlayer):
    """`path` is a command line. Further keywords are its options.

    It may be `timeout` seconds late. Its scores go unused: programs differ in whose they are.
    Our own engine is given the match's seeds, unless `Seed` is among the options.
    """

    def __init__(
        self,
        path: str,
        ms: float | None = None,
        nodes: int | None = None,
        timeout: float = 60,
        **options: object,
    ) -> None:
        check_limits(ms=ms, nodes=nodes, timeout=timeout)
        if not (command := shlex.split(str(path))):
            raise MatchError("a uci player's path is empty")
        limits = {"movetime": ms and max(1, round(ms)), "nodes": nodes}
        self._go = " ".join(["go", *(f"{name} {each}" for name, each in limits.items() if each)])
        self._seconds = timeout + (ms or 0) / 1000
        super().__init__(command)
        try:
            self._send("uci")
            greeting = "".join(self._read_until("uciok", _READY_SECONDS))
            self._options = {name.lower() for name in _OPTION.findall(greeting)}
            self._takes_seeds = _OUR_NAME in greeting and "seed" not in map(str.lower, options)
            self._set_options(options)
        except BaseException:
            self.close()
            raise

    def begin(self, game: Game[Any]) -> None:
        if "game" in self._options:
            own = {tag_for(name): str(each).lower() for name, each in asdict(game.options).items()}
            own.pop("Board", None)
            self._set_options({"Game": board_name(game)} | own)
        elif game.options != new_board("classic").options:
            raise MatchError(f"{self._name} has no option Game, so it plays only standard classic")
        self._send("ucinewgame")

    def choose(self, game: Game[Any], seed: int, rival_ms: float) -> tuple[str, int]:
        if self._takes_seeds:
            self._send(f"setoption name Seed value {1 + seed % _LARGEST_SEED}")
        start = "startpos" if game.start is None else f"fen {game.start}"
        self._send(" ".join(["position", start, *(["moves", *game.moves] if game.moves else [])]))
        self._send(self._go)
        lines = self._read_until("bestmove", self._seconds)
        words, nodes = lines[-1].split(), _NODES.findall("".join(lines))
        move = "".join(words[words.index("bestmove") + 1 :][:1])
        self._check(lines, "failed")
        return CLAIMED_DRAW if move in _GAME_IS_OVER else move, int(nodes[-1]) if nodes else 0

    def close(self) -> None:
        self._send("quit")
        super().close()

    def _set_options(self, options: dict[str, Any]) -> None:
        for name, value in options.items():
            if name.lower() not in self._options:
                raise MatchError(f"{self._name} has no option {quote(name)}")
            self._send(f"setoption name {name} value {value}")
        self._send("isready")
        self._check(self._read_until("readyok", _READY_SECONDS), "refused an option")

    def _check(self, lines: list[str], what: str) -> None:
        for line in lines:
            if line.startswith("info string error"):
                raise MatchError(f"{self._name} {what}: {line.strip()!r}")

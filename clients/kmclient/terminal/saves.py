"""Saved games: one for each board against the computer, and one for two players."""

import random
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from kmclient import ApiError, Client, Spec, State
from kmclient.games import Player, Result, other
from kmclient.terminal.endings import ended_by
from kmclient.terminal.errors import KmError, file_error
from kmclient.terminal.opponents import (
    DEFAULT_OPPONENT,
    LEVELS,
    STRENGTHS,
    Level,
    Opponent,
    level_strengths,
    name_opponent,
)
from kmclient.terminal.storage import StoredFile, Versioned
from kmclient.terminal.views.games import VIEWS

SeatChoice = Player | Literal["random"]


class Save(Versioned, omit_defaults=True):
    """`level` is None in a game of two players. Beside a `strength`, it is the nearest name."""

    newest_format: ClassVar[int] = 2

    game: str
    options: dict[str, Any]
    position: str | None
    moves: list[str]
    level: Level | None
    paused: bool
    thinking_ms: Annotated[list[int], Meta(min_length=2, max_length=2)]
    strength: Annotated[int, Meta(ge=STRENGTHS[0], le=STRENGTHS[-1])] | None = None
    tags: dict[str, str] | None = None
    seat: Player = 1  # the person's, against the computer
    resigned: Player | None = None

    @property
    def needed_format(self) -> int:
        """A reader of format 1 would swap the sides, or play on in a game that was resigned."""
        return 2 if self.seat == 2 or self.resigned else 1

    @property
    def opponent(self) -> Opponent | None:
        return self.strength or self.level

    @property
    def computer(self) -> Player | None:
        return other(self.seat) if self.level else None

    @property
    def roles(self) -> tuple[str, str]:
        if not self.opponent:
            return "", ""
        computer = f"computer, {name_opponent(self.opponent)}"
        return ("you", computer) if self.seat == 1 else (computer, "you")

    def set_opponent(self, client: Client, opponent: Opponent | None) -> None:
        if not isinstance(opponent, int):
            self.level, self.strength = opponent, None
            return
        levels = level_strengths(client, self.game, self.options)
        self.level = min(LEVELS, key=lambda level: abs(levels[level] - opponent))
        self.strength = opponent

    def with_ending(self, state: State) -> State:
        return ended_by(state, Result(other(self.resigned), "resigned")) if self.resigned else state


def new_save(client: Client, state: State, opponent: Opponent | None, seat: SeatChoice) -> Save:
    save = Save(state.game, state.options, state.start, state.moves, None, False, [0, 0], format=1)
    save.set_opponent(client, opponent)
    save.tags = state.tags or None
    save.seat = random.choice((1, 2)) if seat == "random" else seat
    return save


def open_save(
    client: Client,
    wanted: Spec,
    opponent: Opponent | None,
    seat: SeatChoice | None,
    *,
    two_players: bool,
    replace: bool,
) -> tuple[StoredFile[Save], Save, State]:
    """The unfinished game that is saved for this board and mode, or else the `wanted` one."""
    fresh = client.state(wanted)
    board = VIEWS[fresh.game].save_name(fresh)
    file = StoredFile(f"saves/{board}-{'two-players' if two_players else 'computer'}.json", Save)
    if file.is_held():
        raise file_error("this game is open in another terminal")
    file.hold()
    save = file.read()
    opponent = None if two_players else opponent or (save and save.opponent) or DEFAULT_OPPONENT
    if save:
        saved = _replay(client, file, save)
        if not (replace or saved.result) and (saved.moves or saved.start):
            if seat == other(save.seat) or not _matches(wanted, fresh, saved):
                raise KmError("another game is saved and unfinished; add --new to replace it")
            save.set_opponent(client, opponent)
            return file, save, saved
    return file, new_save(client, fresh, opponent, seat or (save.seat if save else 1)), fresh


def last_played(client: Client) -> tuple[State, Opponent | None]:
    """The newest saved game in which a step was made, and whom it was against."""
    for file in StoredFile.all_in("saves", Save):
        if (save := file.read()) and save.moves:
            return _replay(client, file, save), save.opponent
    raise KmError("no game is saved; give a record's FILE or a room's LINK")


def _replay(client: Client, file: StoredFile[Save], save: Save) -> State:
    try:
        spec = Spec(save.game, save.options, save.position, save.moves, tags=save.tags)
        return save.with_ending(client.state(spec))
    except ApiError as error:
        if not error.code.startswith(("invalid_", "illegal_", "too_large")):
            raise
        raise file.unusable(f"is damaged ({error})") from None


def _matches(wanted: Spec, fresh: State, saved: State) -> bool:
    """Whether the saved game fits all that the command line says."""
    if wanted.record is not None:
        return fresh == saved
    if wanted.position is not None and fresh.start != saved.start:
        return False
    return all(saved.options.get(name) == fresh.options.get(name) for name in wanted.options or {})

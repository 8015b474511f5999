"""Saved games: one for each board against the computer, and one for two players."""

from typing import Annotated, Any, Literal, get_args

from msgspec import Meta

from kmclient import ApiError, Client, Spec, State
from kmclient.terminal.errors import KmError, file_error
from kmclient.terminal.storage import FORMAT, StoredFile, Versioned
from kmclient.terminal.views.games import VIEWS

Level = Literal["easy", "medium", "hard"]

LEVELS = get_args(Level)
STRENGTHS = range(1, 21)


class Save(Versioned, omit_defaults=True):
    """`level` is None in a game of two players. Beside a `strength`, it is the nearest name."""

    game: str
    options: dict[str, Any]
    position: str | None
    moves: list[str]
    level: Level | None
    paused: bool
    thinking_ms: Annotated[list[int], Meta(min_length=2, max_length=2)]
    strength: Annotated[int, Meta(ge=STRENGTHS[0], le=STRENGTHS[-1])] | None = None
    tags: dict[str, str] | None = None

    @property
    def opponent(self) -> Level | int | None:
        return self.strength or self.level

    def set_opponent(self, client: Client, opponent: Level | int | None) -> None:
        if not isinstance(opponent, int):
            self.level, self.strength = opponent, None
            return
        levels = next(each.level_strengths for each in client.games() if each.game == self.game)
        if not levels:
            raise KmError("this server is too old to have strengths; choose a level")
        self.level = min(LEVELS, key=lambda level: abs(levels[level] - opponent))
        self.strength = opponent


def new_save(client: Client, state: State, opponent: Level | int | None) -> Save:
    save = Save(
        state.game, state.options, state.start, state.moves, None, False, [0, 0], format=FORMAT
    )
    save.set_opponent(client, opponent)
    save.tags = state.tags or None
    return save


def open_save(
    client: Client, wanted: Spec, opponent: Level | int | None, *, two_players: bool, replace: bool
) -> tuple[StoredFile[Save], Save, State]:
    """The unfinished game that is saved for this board and mode, or else the `wanted` one."""
    fresh = client.state(wanted)
    board = VIEWS[fresh.game].save_name(fresh)
    file = StoredFile(f"saves/{board}-{'two-players' if two_players else 'computer'}.json", Save)
    if file.is_held():
        raise file_error("this game is open in another terminal")
    file.hold()
    save = file.read()
    opponent = None if two_players else opponent or (save and save.opponent) or "medium"
    if save:
        saved = _replay(client, file, save)
        if not (replace or saved.result) and (saved.moves or saved.start):
            if not _matches(wanted, fresh, saved):
                raise KmError("another game is saved and unfinished; add --new to replace it")
            save.set_opponent(client, opponent)
            return file, save, saved
    return file, new_save(client, fresh, opponent), fresh


def _replay(client: Client, file: StoredFile[Save], save: Save) -> State:
    try:
        spec = Spec(save.game, save.options, save.position, save.moves, tags=save.tags)
        return client.state(spec)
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

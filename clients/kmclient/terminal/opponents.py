"""The computer's levels and strengths, and which to play next."""

from collections.abc import Mapping
from typing import Literal, get_args

from kmclient import ApiError, Client
from kmclient.games import Options
from kmclient.terminal.errors import KmError

Level = Literal["easy", "medium", "hard"]
Opponent = Level | int

LEVELS: tuple[Level, ...] = get_args(Level)
STRENGTHS = range(1, 21)
DEFAULT_OPPONENT: Level = "medium"


def read_opponent(text: str) -> Opponent:
    choices: tuple[Opponent, ...] = (*LEVELS, *STRENGTHS)
    for opponent in choices:
        if str(opponent) == text.lower():
            return opponent
    raise KmError(f"the levels are {', '.join(LEVELS)}, and the strengths 1 to 20")


def name_opponent(opponent: Opponent) -> str:
    return f"strength {opponent}" if isinstance(opponent, int) else opponent


def level_strengths(client: Client, game: str, options: Options) -> dict[str, int]:
    try:
        return client.levels(game, options)
    except ApiError as error:
        if error.code != "not_found":
            raise
        raise KmError("this server is too old to have strengths; choose a level") from None


def as_strength(opponent: Opponent, levels: Mapping[str, int]) -> int:
    return opponent if isinstance(opponent, int) else levels[opponent]


def suggest_strength(strength: int, *, has_won: bool) -> str | None:
    """What to say after a game that a person won or lost against this strength."""
    suggested = strength + (1 if has_won else -1)
    if suggested not in STRENGTHS:
        return "You have beaten the highest strength." if has_won else None
    kind = "a harder" if has_won else "an easier"
    return f"That was strength {strength}. For {kind} game, type level {suggested}, then new."

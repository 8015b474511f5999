"""The codes that answers hold, each with its meaning. A later release may add to any of them."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from kmcore import GAMES
from kmcore.causes import MESSAGES, plain_template
from kmserver.problems import CODES

_OFF_THE_BOARD = {
    "resigned": "A player gave up.",
    "timeout": "A player's clock ran out.",
    "abandoned": "A player was away for too long, and the other claimed the game.",
    "agreed": "Both players agreed to a draw.",
    "aborted": "A first turn was not played in time. It has no winner.",
}


def open_enumeration(known: Iterable[str]) -> dict[str, Any]:
    """The known values, or any other string."""
    return {"anyOf": [{"type": "string", "enum": list(known)}, {"type": "string"}]}


class Vocabulary(NamedTuple):
    description: str
    meanings: Mapping[str, str]

    def schema(self) -> dict[str, Any]:
        listed = "\n".join(f"- `{code}`: {meaning}" for code, meaning in self.meanings.items())
        return {
            "description": f"{self.description} Expect values that are not listed.\n\n{listed}",
            **open_enumeration(self.meanings),
        }


_HINT_REASONS = {code: text for game in GAMES.values() for code, text in game.hint_reasons.items()}
_ENDINGS = {code: text for game in GAMES.values() for code, text in game.result_reasons.items()}

VOCABULARIES = {
    "HintReason": Vocabulary("What a step does.", _HINT_REASONS),
    "ResultReason": Vocabulary("Why a game ended.", _ENDINGS | _OFF_THE_BOARD),
    "ErrorCode": Vocabulary(
        "The kind of error.", {name: code.meaning for name, code in CODES.items()}
    ),
    "ErrorCause": Vocabulary(
        "Just what is wrong with the input. Braces hold the names of its `values`.",
        {cause: plain_template(cause) for cause in MESSAGES},
    ),
}

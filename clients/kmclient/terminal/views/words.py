"""The server's codes, in words. A code from a newer server is shown as it is."""

from collections.abc import Mapping, Sequence

ENDINGS = {  # those off the board
    "resigned": "{loser} resigned",
    "timeout": "{loser} ran out of time",
    "abandoned": "{loser} left the game",
    "agreed": "both players agreed",
    "aborted": "a first turn was not played in time",
}
REQUESTS = {"undo": "to take back a move", "rematch": "for a rematch", "draw": "for a draw"}


def in_words(code: str, words: Mapping[str, str]) -> str:
    return words.get(code, code.replace("_", " "))


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def duration(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"

"""The server's codes, in words. A code from a newer server is shown as it is."""

from collections.abc import Mapping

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

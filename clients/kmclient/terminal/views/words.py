"""The server's codes, in words. A code from a newer server is shown as it is."""

from collections.abc import Mapping

ENDINGS = {"resigned": "{loser} resigned"}
REQUESTS = {"undo": "to take back a move", "rematch": "for a rematch"}


def in_words(code: str, words: Mapping[str, str]) -> str:
    return words.get(code, code.replace("_", " "))


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"

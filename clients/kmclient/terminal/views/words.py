"""The server's codes, in words. A code from a newer server is shown as it is."""

from collections.abc import Mapping

REASONS = {
    "take_box": "takes a box",
    "double_deal": "gives up the end of this chain, to keep control",
    "leaves_box": "leaves a ready box where it is",
    "safe_edge": "gives nothing away",
    "sacrifice_for_control": "gives boxes away now, to gain control",
    "gives_boxes": "gives boxes away",
    "open_shortest_chain": "opens the shortest chain",
    "open_longer_chain": "opens a longer chain",
    "ko": "fills a face: a KO",
    "wins": "wins the game",
    "stops_ko": "stops a KO",
    "closes_square": "closes a square",
    "closes_mill": "closes a mill",
    "threatens_ko": "threatens a KO",
    "stops_square": "stops a square",
    "blocks_mill": "blocks a mill",
    "threatens_square": "threatens a square",
    "forks": "threatens two mills at once",
    "threatens_mill": "threatens a mill",
    "blocks_fork": "prevents a double threat",
    "builds": "builds toward a mill",
    "captures": "takes a piece",
    "improves_position": "improves the position",
}
THREATS = {
    "mill": "a mill",
    "fork": "a fork",
    "running_mill": "a running mill",
    "square": "a square",
    "ko": "a KO",
}
ENDINGS = {
    "all_boxes": "every box is taken",
    "ko": "a KO, with a whole face",
    "too_few_pieces": "{loser} has too few pieces left",
    "blocked": "{loser} can't move",
    "repetition": "the same position came three times",
    "no_progress": "too many moves went by without a capture",
    "resigned": "{loser} resigned",
}
REQUESTS = {"undo": "to take back a move", "rematch": "for a rematch"}


def in_words(code: str, words: Mapping[str, str]) -> str:
    return words.get(code, code.replace("_", " "))


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"

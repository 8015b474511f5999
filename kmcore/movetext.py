"""Tokenizes movetext, as people type and save it, into tags and moves."""

import re
from typing import NamedTuple

from kmcore.errors import InvalidMoveError, about_step
from kmcore.notation import normalize
from kmcore.tags import Tags

_LINE_ENDS = r"\n\r\v\f\x85\u2028\u2029"
_BLANK = rf"[^\S{_LINE_ENDS}]"
_DASH = r"[-\u2013]"
_WORD = r"[^\s\ufeff,;#{\[]++"

# Every repeat is possessive, so that the time taken stays linear whatever the text.
_TOKEN = re.compile(
    rf"""
      (?P<skipped> (?: [\s\ufeff,;]++ | \#[^{_LINE_ENDS}]*+ | \{{[^}}]*+\}} | [0-9]++\.++ )++ )
    | \[ \s*+ (?P<tag>\w++) \s*+ "(?P<value>(?:[^"\\{_LINE_ENDS}]|\\.)*+)" \s*+ \]
    | (?P<word> {_WORD} (?: (?: (?<={_DASH}){_BLANK}++ | {_BLANK}++(?={_DASH}) ) {_WORD} )*+ )
    | (?P<unclosed> [{{\[] [^{_LINE_ENDS}]*+ )
    """,
    re.VERBOSE,
)
_RESULTS = frozenset({"1-0", "0-1", "1/2-1/2", "*"})
_UNCLOSED = {"{": "the comment is never closed", "[": 'a tag is written [Name "value"]'}


class Movetext(NamedTuple):
    """What a text holds before its first syntax error, if it has one."""

    tags: Tags
    moves: list[str]
    error: tuple[str, str] | None = None  # the token, and the cause

    def check_syntax(self, number: int) -> None:
        """Raise the error as step `number`. Only a game can tell how many steps `moves` are."""
        if self.error:
            raise InvalidMoveError(about_step(number, *self.error), number)


def read_movetext(text: str) -> Movetext:
    """Find the tags and moves of a text. Whether the moves make sense is for a game to say."""
    tags: Tags = []
    moves: list[str] = []
    ended = False
    for token in _TOKEN.finditer(text):
        if token["skipped"]:
            continue
        if token["tag"]:
            tags.append((token["tag"], token["value"]))
        elif token["unclosed"]:
            return Movetext(tags, moves, (token[0], _UNCLOSED[token[0][0]]))
        elif ended:
            return Movetext(tags, moves, (token[0], "nothing may follow the game's result"))
        elif normalize(token[0]) in _RESULTS:
            ended = True
        else:
            moves.append(token[0])
    return Movetext(tags, moves)

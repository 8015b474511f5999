"""Splits moves, as people type and save them, into steps and tags."""

import codecs
import re
from typing import NamedTuple

from kmcore.errors import InvalidMoveError, InvalidRecordError, about_step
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
_BEFORE_JOINED_CAPTURE = re.compile(r"(?<=[0-9])\s*+(?=[xX])")
_RESULTS = frozenset({"1-0", "0-1", "1/2-1/2", "*"})
_UNCLOSED = {"{": "the comment is never closed", "[": 'a tag is written [Name "value"]'}


class Movetext(NamedTuple):
    tags: Tags
    steps: list[str]


def split_captures(move: str) -> list[str]:
    """Part a move from the captures joined to it: `a4-a7xd2` is two steps."""
    if not isinstance(move, str):
        raise TypeError(f"a move must be a str, not {type(move).__name__}")
    return _BEFORE_JOINED_CAPTURE.split(move)


def tidy(step: str) -> str:
    """A step in lower case, with plain dashes and no space around it or them."""
    return "-".join(part.strip() for part in step.lower().replace("\u2013", "-").split("-"))


def read_movetext(text: str, first_number: int = 1) -> Movetext:
    """Find the tags and steps of a text. Whether the steps make sense is for a game to say."""
    found = Movetext([], [])
    ended = False
    for token in _TOKEN.finditer(text):
        if token["skipped"]:
            continue
        number = first_number + len(found.steps)
        if token["tag"]:
            found.tags.append((token["tag"], token["value"]))
        elif token["unclosed"]:
            cause = _UNCLOSED[token[0][0]]
            raise InvalidMoveError(about_step(number, token[0], cause), number)
        elif ended:
            cause = "nothing may follow the game's result"
            raise InvalidMoveError(about_step(number, token[0], cause), number)
        elif tidy(token[0]) in _RESULTS:
            ended = True
        else:
            found.steps.extend(split_captures(token[0]))
    return found


def decode(content: bytes) -> str:
    """The text of a move file, in whichever usual encoding an editor saved it."""
    encoding = _guess_encoding(content)
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise InvalidRecordError(f"the file is damaged: {error}") from None
        # Steps are ASCII but for the en dash, which all Windows code pages put in one place.
        return content.decode("cp1252", errors="replace")


def _guess_encoding(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in content[:2]:
        return "utf-16-be" if content[0] == 0 else "utf-16-le"
    return "utf-8"

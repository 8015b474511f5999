"""JSON in and out, with the limits on what comes in."""

import codecs
import re
from array import array
from itertools import accumulate
from typing import Any

import orjson
from msgspec.structs import asdict

from kmserver.problems import ProblemError

MAX_BYTES = 256 * 1024
MAX_NESTING = 32

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_DEPTH_CHANGE = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # +1 and -1 as signed bytes
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[{]}"))


def encode(value: object) -> bytes:
    return orjson.dumps(value, default=asdict, option=orjson.OPT_UTC_Z)


def encode_once(value: object) -> orjson.Fragment:
    """JSON that `encode` will only copy."""
    if isinstance(value, orjson.Fragment):
        return value
    return orjson.Fragment(bytes(memoryview(encode(value))))  # a copy frees orjson's spare room


def decode(message: bytes) -> Any:
    check_size(len(message))
    if message.count(b"[") + message.count(b"{") > MAX_NESTING and _depth(message) > MAX_NESTING:
        raise ProblemError("too_large", f"the JSON is nested more than {MAX_NESTING} deep")
    try:
        return orjson.loads(message.removeprefix(codecs.BOM_UTF8))
    except orjson.JSONDecodeError as error:
        raise ProblemError("bad_json", f"this is not JSON: {error}") from None


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ProblemError("too_large", f"a body or message may have {MAX_BYTES} bytes at most")


def _depth(message: bytes) -> int:
    """Measured before parsing, since a parser has a limit of its own and calls it bad JSON."""
    changes = _STRING.sub(b"", message).translate(_DEPTH_CHANGE, _NOT_BRACKETS)
    return max(accumulate(array("b", changes)), default=0)

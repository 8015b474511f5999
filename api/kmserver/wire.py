"""JSON in and out, with the limits on what comes in."""

import codecs
from array import array
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import orjson
from msgspec import Struct, to_builtins
from msgspec.structs import asdict

from kmcore.replay import MAX_STEPS
from kmcore.slicing import Sliced
from kmcore.values import Options
from kmserver.problems import ProblemError

MAX_BYTES = 256 * 1024
MAX_NESTING = 32
MAX_CONTAINERS = 5000  # arrays and objects: parsing a body of nothing else would take tens of ms

_DEPTH_CHANGE = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # +1 and -1 as signed bytes
_ITEMS_PER_SLICE = 200


def encode(value: object) -> bytes:
    return orjson.dumps(value, default=_fields_of, option=orjson.OPT_UTC_Z)


def _fields_of(value: Struct) -> Any:
    """Every field is sent, but for the options that are omitted at their defaults."""
    return to_builtins(value) if isinstance(value, Options) else asdict(value)


def encode_once(value: object) -> orjson.Fragment:
    """JSON that `encode` will only copy."""
    if isinstance(value, orjson.Fragment):
        return value
    return orjson.Fragment(bytes(memoryview(encode(value))))  # a copy frees orjson's spare room


def encode_sliced(items: Sequence[object]) -> Sliced[orjson.Fragment]:
    """A long list, encoded ahead in time slices, for `encode` to copy."""
    parts = []
    for start in range(0, len(items), _ITEMS_PER_SLICE):
        if start:
            yield
        parts.append(encode(items[start : start + _ITEMS_PER_SLICE])[1:-1])
    return orjson.Fragment(b"[%b]" % b",".join(parts))


def decode(message: bytes) -> Any:
    check_size(len(message))
    if message.count(b"[") + message.count(b"{") > MAX_NESTING:
        _check_structure(message)
    try:
        return orjson.loads(message.removeprefix(codecs.BOM_UTF8))
    except orjson.JSONDecodeError as error:
        raise ProblemError("bad_json", f"this is not JSON: {error}") from None


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ProblemError("too_large", f"a body or message may have {MAX_BYTES} bytes at most")


def check_list_lengths(call: bytes) -> None:
    """Refuse one call's overlong move list unparsed, since parsing it is most of the cost."""
    if call.count(b",") > MAX_STEPS:
        marks = _outside_strings(call, b",:")
        if marks.count(b",") - marks.count(b":") > MAX_STEPS:  # the commas of arrays, at least
            raise ProblemError("too_large", f"a list may have {MAX_STEPS} steps at most")


def _check_structure(message: bytes) -> None:
    """Before parsing, since a parser has a limit on depth of its own and calls it bad JSON."""
    changes = _outside_strings(message, b"[{]}").translate(_DEPTH_CHANGE)
    if changes.count(1) > MAX_CONTAINERS:
        detail = f"the JSON has more than {MAX_CONTAINERS} arrays and objects"
        raise ProblemError("too_large", detail)
    # Any further brackets close what was never opened, which the parser refuses.
    if max(accumulate(array("b", changes[: 2 * MAX_CONTAINERS])), default=0) > MAX_NESTING:
        raise ProblemError("too_large", f"the JSON is nested more than {MAX_NESTING} deep")


def _outside_strings(message: bytes, wanted: bytes) -> bytes:
    """The `wanted` punctuation of a JSON text, found without a step of Python for each string."""
    unescaped = message.replace(b"\\\\", b"").replace(b'\\"', b"")
    others = bytes(range(256)).translate(None, wanted + b'"')
    skeleton = unescaped.translate(None, others).replace(b'""', b"")
    return b"".join(skeleton.split(b'"')[::2])

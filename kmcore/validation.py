"""Says what a field should have been, in place of msgspec's account of what it was not."""

import re
from functools import cache
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from msgspec import ValidationError, inspect

_PATH = re.compile(r" - at `\$\.?([^`]*)`$")
_SEGMENT = re.compile(r"\w+|\[[^\]]*\]")
_FIELD = re.compile(r"Object (contains unknown|missing required) field `(.*)`", re.DOTALL)
_NAMES: dict[type[inspect.Type], str] = {
    inspect.IntType: "integer",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
    inspect.StrType: "string",
    inspect.BytesType: "base64",
    inspect.ListType: "array",
}

_type_info = cache(inspect.type_info)
_type_hints = cache(get_type_hints)


class Fault(NamedTuple):
    field: str  # the outermost
    cause: str
    values: dict[str, Any]


def explain(kind: type, error: ValidationError) -> Fault:
    """`error` came from converting a mapping to the struct `kind`."""
    path = found[1] if (found := _PATH.search(str(error))) else ""
    choices = _alternatives(_type_info(kind))
    for segment in _SEGMENT.findall(path):
        choices = [each for choice in choices for each in _alternatives(_part(choice, segment))]
    outermost = re.split(r"\W", path)[0]
    if not (named := _FIELD.fullmatch(_PATH.sub("", str(error)))):
        if path == outermost and (listed := literal_choices(_type_hints(kind)[path])):
            return Fault(path, "not_a_choice", {"field": path, "choices": listed})
        return Fault(outermost, *_expectation(path, choices, is_length="length" in str(error)))
    name = f"{path}.{named[2]}" if path else named[2]
    if named[1] == "missing required":
        return Fault(outermost or name, "missing_field", {"field": name})
    known = [field.encode_name for choice in choices for field in getattr(choice, "fields", ())]
    return Fault(outermost or name, "unknown_field", {"name": name, "choices": known})


def literal_choices(kind: object) -> list[object]:
    """The values of the Literal within a type, if there is one, in their declared order."""
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    return [choice for part in get_args(kind) for choice in literal_choices(part)]


def _alternatives(kind: inspect.Type | None) -> list[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        return _alternatives(kind.type)
    if isinstance(kind, inspect.UnionType):
        return [each for choice in kind.types for each in _alternatives(choice)]
    return [] if kind is None or isinstance(kind, inspect.NoneType) else [kind]


def _part(kind: inspect.Type, segment: str) -> inspect.Type | None:
    if isinstance(kind, inspect.StructType):
        return next((field.type for field in kind.fields if field.encode_name == segment), None)
    return getattr(kind, "item_type", None) or getattr(kind, "value_type", None)


def _expectation(
    field: str, kinds: list[inspect.Type], *, is_length: bool
) -> tuple[str, dict[str, Any]]:
    expected = {"field": field, "expected": [_NAMES.get(type(kind), "object") for kind in kinds]}
    for kind in kinds:
        if isinstance(kind, inspect.StrType) and is_length:
            if kind.max_length is None:
                return "too_short", {"field": field, "least": kind.min_length}
            return "too_long", {"field": field, "most": kind.max_length}
        if isinstance(kind, inspect.IntType | inspect.FloatType) and kind.ge is not None:
            if kind.le is None:
                return "too_small", expected | {"least": kind.ge}
            return "out_of_range", expected | {"least": kind.ge, "most": kind.le}
    return "wrong_type", expected

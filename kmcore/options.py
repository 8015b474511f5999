"""Checks a game's options against the type that declares them."""

import re
from collections.abc import Mapping
from typing import Literal, get_args, get_origin, get_type_hints

import msgspec
from msgspec.structs import asdict

from kmcore.errors import InvalidOptionsError, listed, quote
from kmcore.values import Options, OptionsT

_FAULT = re.compile(r"(?P<cause>.*) - at `\$\.(?P<name>\w+)`", re.DOTALL)


def read_options(
    kind: type[OptionsT], given: Mapping[str, object], *, from_text: bool = False
) -> OptionsT:
    """Build options from `given`, where None means absent. Text may stand for other types."""
    try:
        return msgspec.convert(given, kind, strict=not from_text)
    except msgspec.ValidationError:
        pass  # there is a None to drop, or a fault to explain
    known = kind.__struct_fields__
    for name in given:
        if name not in known:
            message = f"unknown option {quote(str(name))}; the options are {listed(known)}"
            raise InvalidOptionsError(message, f"options.{name}")
    present = {name: value for name, value in given.items() if value is not None}
    try:
        return msgspec.convert(present, kind, strict=not from_text)
    except msgspec.ValidationError as error:
        fault = _FAULT.fullmatch(str(error))
        assert fault, "every option is a plain field"
        name, cause = fault["name"], fault["cause"]
        if choices := literal_choices(get_type_hints(kind)[name]):
            cause = f"it must be one of: {', '.join(map(str, choices))}"
        raise InvalidOptionsError(f"option {name}: {cause:.200}", f"options.{name}") from None


def omitted_defaults(kind: type[Options]) -> dict[str, object]:
    """The options that are left out of replies, rooms and records when they have these values."""
    written = msgspec.to_builtins(kind())
    return {name: value for name, value in asdict(kind()).items() if name not in written}


def later_options_set(options: Options) -> list[str]:
    """Those of `omitted_defaults` that have another value."""
    omitted = omitted_defaults(type(options))
    return [name for name, default in omitted.items() if getattr(options, name) != default]


def literal_choices(kind: object) -> list[object]:
    """The values of the Literal within a type, if there is one."""
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    return [choice for part in get_args(kind) for choice in literal_choices(part)]

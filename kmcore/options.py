"""Checks a game's options against the type that declares them."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import asdict

from kmcore.causes import message_for
from kmcore.errors import InvalidOptionsError
from kmcore.validation import explain
from kmcore.values import Options, OptionsT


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
            unknown = InvalidOptionsError.of("unknown_option", name=str(name), choices=list(known))
            raise unknown.in_field(f"options.{name}")
    present = {name: value for name, value in given.items() if value is not None}
    try:
        return msgspec.convert(present, kind, strict=not from_text)
    except msgspec.ValidationError as error:
        name, cause, values = explain(kind, error)
        fault = InvalidOptionsError.of(cause, **values)
        message = f"option {name}: {message_for(cause, values | {'field': 'it'})}"
        raise fault.retold(InvalidOptionsError(message, f"options.{name}")) from None


def omitted_defaults(kind: type[Options]) -> dict[str, object]:
    """The options that are left out of replies, rooms and records when they have these values."""
    written = msgspec.to_builtins(kind())
    return {name: value for name, value in asdict(kind()).items() if name not in written}


def later_options_set(options: Options) -> list[str]:
    """Those of `omitted_defaults` that have another value."""
    omitted = omitted_defaults(type(options))
    return [name for name, default in omitted.items() if getattr(options, name) != default]

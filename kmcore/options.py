"""Checks a game's options against the type that declares them."""

import re
from collections.abc import Mapping

import msgspec

from kmcore.errors import InvalidOptionsError, quote
from kmcore.values import OptionsT

_FAULT = re.compile(r"(?P<cause>.*) - at `\$\.(?P<name>\w+)`", re.DOTALL)


def read_options(
    kind: type[OptionsT], given: Mapping[str, object], *, from_text: bool = False
) -> OptionsT:
    """Build options from `given`, where None means absent. Text may stand for other types."""
    known = kind.__struct_fields__
    for name in given:
        if name not in known:
            message = f"unknown option {quote(str(name))}; the options are {' and '.join(known)}"
            raise InvalidOptionsError(message, f"options.{name}")
    present = {name: value for name, value in given.items() if value is not None}
    try:
        return msgspec.convert(present, kind, strict=not from_text)
    except msgspec.ValidationError as error:
        fault = _FAULT.fullmatch(str(error))
        assert fault, "every option is a plain field"
        name, cause = fault["name"], fault["cause"]
        raise InvalidOptionsError(f"option {name}: {cause:.200}", f"options.{name}") from None

"""From a file's bytes to its text."""

import json

from kmcore.errors import InvalidRecordError
from kmcore.slicing import Sliced

_CHARACTERS_PER_SLICE = 8192
_ESCAPES_AS_CP1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}


def decode_record_sliced(content: bytes) -> Sliced[str]:
    """A record begins with ASCII, as JSON does, so JSON's detection is exact.

    Bytes that are not UTF-8 count as Windows-1252: outside comments that is an en dash or a
    no-break space, on which the Windows code pages agree.
    """
    encoding = json.detect_encoding(content)
    try:
        text = content.decode(encoding, "surrogateescape" if "utf-8" in encoding else "strict")
    except UnicodeDecodeError:
        raise InvalidRecordError.of("damaged_text", encoding=encoding[:6].upper()) from None
    parts = []
    for start in range(0, len(text), _CHARACTERS_PER_SLICE):
        if start:
            yield
        parts.append(text[start : start + _CHARACTERS_PER_SLICE].translate(_ESCAPES_AS_CP1252))
    return "".join(parts)

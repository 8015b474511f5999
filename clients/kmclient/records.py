"""Turns the bytes of a record file into text. Reading that text is the server's job."""

import json

_ESCAPES_AS_CP1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}


def decode_record(content: bytes) -> str:
    """Decodes as the engine does. Raises UnicodeDecodeError for a damaged UTF-16 or UTF-32 file."""
    encoding = json.detect_encoding(content)
    text = content.decode(encoding, "surrogateescape" if "utf-8" in encoding else "strict")
    return text.translate(_ESCAPES_AS_CP1252)

"""Turns the bytes of a record file into text. Reading that text is the server's job."""

import codecs

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# A record begins with ASCII, so without a mark its zero bytes show the encoding.
_ZEROS = {"x000": "utf-32-le", "000x": "utf-32-be", "x0": "utf-16-le", "0x": "utf-16-be"}


def decode_record(content: bytes) -> str:
    """Raises UnicodeDecodeError if a UTF-16 or UTF-32 file is damaged."""
    zeros = "".join("x" if byte else "0" for byte in content[:4])
    wide = [encoding for mark, encoding in _MARKS.items() if content.startswith(mark)]
    wide += [encoding for start, encoding in _ZEROS.items() if zeros.startswith(start)]
    if wide:
        return content.decode(wide[0])
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        return content.decode()
    except UnicodeDecodeError:
        # Only comments and the en dash are not ASCII, and Windows code pages agree on the dash.
        return content.decode("cp1252", errors="replace")

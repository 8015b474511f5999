"""The book's file format: a header, the deflated entries, and the SHA-256 of both."""

import hashlib
import logging
import struct
import zlib
from pathlib import Path

from kmcore.dots.book.probe import Book, pack_entries

SHIPPED = Path(__file__).with_name("4x4.book")
VERSION = 1

_MAGIC = b"kmcore dots book"
_HEADER = struct.Struct("16s4B")  # magic, version, rows, cols, depth
_INFLATED_PER_BYTE = 3  # a little above the truth, so that inflating never has to grow its buffer
_DIGEST_SIZE = hashlib.sha256().digest_size

_log = logging.getLogger("kmcore")


def encode_book(rows: int, cols: int, depth: int, values: bytes) -> bytes:
    # Short repeats among the entries are chance, and cost more as matches than as literals.
    deflater = zlib.compressobj(level=9, strategy=zlib.Z_FILTERED)
    content = _HEADER.pack(_MAGIC, VERSION, rows, cols, depth)
    content += deflater.compress(pack_entries(values)) + deflater.flush()
    return content + hashlib.sha256(content).digest()


def decode_book(file: bytes) -> Book:
    content, digest = file[:-_DIGEST_SIZE], file[-_DIGEST_SIZE:]
    if len(content) < _HEADER.size or not content.startswith(_MAGIC):
        raise ValueError("it is not a book")
    _, version, rows, cols, depth = _HEADER.unpack_from(content)
    if version != VERSION:
        raise ValueError(f"it has format {version}, and only {VERSION} is known")
    if hashlib.sha256(content).digest() != digest:
        raise ValueError("it is damaged: its checksum is wrong")
    entries = zlib.decompress(content[_HEADER.size :], bufsize=_INFLATED_PER_BYTE * len(content))
    return Book(rows, cols, depth, entries)


def load_book(path: Path) -> Book | None:
    """The book, or None and a warning: play goes on without it, and proves less."""
    try:
        return decode_book(path.read_bytes())
    except (OSError, ValueError, zlib.error) as error:
        _log.warning(
            "The dots opening book %s can't be used (%s). Hard will search alone, and may leave "
            "its first moves unproven. Reinstall kmcore to restore the book.",
            path,
            error,
        )
        return None

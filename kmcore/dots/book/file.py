"""The book's file format: a header, the compressed entries, and the SHA-256 of both."""

import hashlib
import logging
import struct
import zlib
from itertools import accumulate, pairwise
from pathlib import Path

import zstandard

from kmcore.dots.book.border_classes import BorderClasses
from kmcore.dots.book.packing import pack_entries, pack_residuals
from kmcore.dots.book.probe import RESIDUAL_BITS, Book, section_sizes

SHIPPED = Path(__file__).with_name("4x4.book")
VERSION = 2

_MAGIC = b"kmcore dots book"
_HEADER = struct.Struct("16s4B")  # magic, version, rows, cols, depth
_FRAME_SIZES = struct.Struct(f"<{1 + len(RESIDUAL_BITS)}I")
_DIGEST_SIZE = hashlib.sha256().digest_size
_ZSTD_LEVEL = 19

_log = logging.getLogger("kmcore")


def encode_book(rows: int, cols: int, depth: int, values: bytes) -> bytes:
    """`values` go on past `depth`, by a ply for each of `RESIDUAL_BITS`."""
    classes = BorderClasses(rows, cols)
    plies = range(depth + 1 + len(RESIDUAL_BITS))
    ends = [*accumulate(sum(section_sizes(classes, drawn)) for drawn in plies)][depth:]
    parts = [pack_entries(values[: ends[0]])]
    for start, end in pairwise(ends):
        so_far = Book(rows, cols, depth, parts[0], parts[1:])
        parts.append(pack_residuals(so_far, values[start:end]))
    frames = [zstandard.compress(part, _ZSTD_LEVEL) for part in parts]
    header = _HEADER.pack(_MAGIC, VERSION, rows, cols, depth)
    content = b"".join([header, _FRAME_SIZES.pack(*map(len, frames)), *frames])
    return content + hashlib.sha256(content).digest()


def decode_book(file: bytes) -> Book:
    content, digest = memoryview(file)[:-_DIGEST_SIZE], file[-_DIGEST_SIZE:]
    if len(content) < _HEADER.size or not file.startswith(_MAGIC):
        raise ValueError("it is not a book")
    _, version, rows, cols, depth = _HEADER.unpack_from(content)
    if not 1 <= version <= VERSION:
        raise ValueError(f"it has format {version}, and only 1 and {VERSION} are known")
    if hashlib.sha256(content).digest() != digest:
        raise ValueError("it is damaged: its checksum is wrong")
    body = content[_HEADER.size :]
    if version == 1:
        return Book(rows, cols, depth, zlib.decompress(body))
    bounds = pairwise(accumulate(_FRAME_SIZES.unpack_from(body), initial=_FRAME_SIZES.size))
    entries, *residuals = (zstandard.decompress(body[start:end]) for start, end in bounds)
    return Book(rows, cols, depth, entries, residuals)


def load_book(path: Path) -> Book | None:
    """The book, or None and a warning: play goes on without it, and proves less."""
    try:
        return decode_book(path.read_bytes())
    except (OSError, ValueError, struct.error, zlib.error, zstandard.ZstdError) as error:
        _log.warning(
            "The dots opening book %s can't be used (%s). Hard will search alone, and may leave "
            "its first moves unproven. Reinstall kmcore to restore the book.",
            path,
            error,
        )
        return None

"""A table's file: a header, Zstandard frames, an index, and the SHA-256 of header and index.

Each block of the bitbase is one frame. In a sliding table it is followed by a frame with a byte
for each of the block's wins: its distance. The index has each frame's end and CRC-32.
"""

import hashlib
import os
import struct
import threading
import weakref
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import zstandard

from kmcore.morris.tablebase.errors import TablebaseError
from kmcore.morris.tablebase.storage.tables import BLOCK_SIZE, Table

VERSION = 1
GAME = "classic Morris, protected mills"

_MAGIC = b"kmcore tablebase"
_HEADER = struct.Struct("<16sH32s4B")  # magic, version, game, and the fields of a Table
_ENTRY = struct.Struct("<II")
_DIGEST_SIZE = hashlib.sha256().digest_size

_this_thread = threading.local()


def write_table(file: BinaryIO, table: Table, frames: Iterable[bytes]) -> None:
    header, index = _header_of(table), bytearray()
    end = file.write(header)
    for frame in frames:
        end += file.write(frame)
        index += _ENTRY.pack(end, zlib.crc32(frame))
    file.write(index + hashlib.sha256(header + index).digest())


class TableFile:
    """An open table. Opening checks the header and the index, and reading checks the frame."""

    def __init__(self, folder: Path, table: Table) -> None:
        self.table, self._size = table, table.size
        try:
            self._descriptor = os.open(folder / table.name, os.O_RDONLY | os.O_NONBLOCK)
        except OSError as error:
            raise self._error(f"can't be opened: {error.strerror}") from error
        weakref.finalize(self, os.close, self._descriptor)
        header = self._read(0, _HEADER.size)
        self._check_header(header)
        tail_size = table.frames * _ENTRY.size + _DIGEST_SIZE
        tail = self._read(max(0, os.fstat(self._descriptor).st_size - tail_size), tail_size)
        self._index = tail[:-_DIGEST_SIZE]
        if hashlib.sha256(header + self._index).digest() != tail[-_DIGEST_SIZE:]:
            raise self._error("is cut short or damaged: its index has the wrong checksum")

    def expect_random_reads(self) -> None:
        """Turn off the system's read-ahead, which would fetch many frames for each one needed."""
        if hasattr(os, "posix_fadvise"):
            with suppress(OSError):
                os.posix_fadvise(self._descriptor, 0, 0, os.POSIX_FADV_RANDOM)

    def read(self, frame: int) -> bytes:
        """A frame's content. A block has its full size, since probes index it unchecked."""
        if not hasattr(_this_thread, "decompressor"):
            _this_thread.decompressor = zstandard.ZstdDecompressor()
        try:
            content: bytes = _this_thread.decompressor.decompress(self._checked(frame))
        except zstandard.ZstdError as error:
            raise self._error(f"is damaged: frame {frame} can't be decompressed") from error
        block, is_distances = divmod(frame, self.table.frames_per_block)
        if not is_distances and len(content) != min(BLOCK_SIZE, self._size - block * BLOCK_SIZE):
            raise self._error(f"is damaged: frame {frame} has the wrong size")
        return content

    def verify(self) -> None:
        for frame in range(self.table.frames):
            self._checked(frame)

    def _checked(self, frame: int) -> bytes:
        end, checksum = _ENTRY.unpack_from(self._index, frame * _ENTRY.size)
        start = (
            _ENTRY.unpack_from(self._index, (frame - 1) * _ENTRY.size)[0] if frame else _HEADER.size
        )
        compressed = self._read(start, end - start)
        if zlib.crc32(compressed) != checksum:
            raise self._error(f"is damaged: frame {frame} has the wrong checksum")
        return compressed

    def _read(self, start: int, size: int) -> bytes:
        try:
            data = os.pread(self._descriptor, size, start)
        except OSError as error:
            raise self._error(f"can't be read: {error.strerror}") from error
        if len(data) < size:
            raise self._error("is cut short")
        return data

    def _check_header(self, header: bytes) -> None:
        magic, version, game, *fields = _HEADER.unpack(header)
        if magic != _MAGIC:
            raise self._error("is not a table")
        if version != VERSION:
            raise self._error(f"has format {version}, and only {VERSION} is known")
        if game.rstrip(b"\0") != GAME.encode():
            raise self._error("is for another game")
        if (held := Table(*fields)) != self.table:
            raise self._error(f"holds another table: {held.name} for {held.pieces} pieces")

    def _error(self, fault: str) -> TablebaseError:
        return TablebaseError(f"{self.table.name} {fault}")


def _header_of(table: Table) -> bytes:
    return _HEADER.pack(_MAGIC, VERSION, GAME.encode(), *table)

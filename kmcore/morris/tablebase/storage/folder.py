"""A tablebase's folder. It is whole if and only if it has a manifest, which is written last."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import msgspec

from kmcore.morris.tablebase.errors import TablebaseError
from kmcore.morris.tablebase.storage.file import GAME, VERSION, TableFile
from kmcore.morris.tablebase.storage.tables import MAX_PIECES, MIN_PIECES, list_tables

MANIFEST = "tablebase.json"


class _Version(msgspec.Struct):
    format: int


class _Manifest(_Version):
    game: str
    pieces: int


def read_manifest(folder: Path) -> int:
    """The most pieces that a side has in the folder's tables."""
    try:
        text = (folder / MANIFEST).read_bytes()
        version = msgspec.json.decode(text, type=_Version).format
        if version != VERSION:
            raise TablebaseError(f"it has format {version}, and only {VERSION} is known")
        manifest = msgspec.json.decode(text, type=_Manifest)
    except OSError as error:
        if not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir may raise)
            raise TablebaseError("there is no such folder") from error
        if isinstance(error, FileNotFoundError):
            raise TablebaseError(f"it has no {MANIFEST}, so no build of it has ended") from error
        raise TablebaseError(f"{MANIFEST} can't be read: {error.strerror}") from error
    except ValueError as error:
        raise TablebaseError(f"{MANIFEST} is damaged: {error}") from error
    if manifest.game != GAME or not MIN_PIECES <= manifest.pieces <= MAX_PIECES:
        raise TablebaseError(f"it is for another game: {manifest.game}, {manifest.pieces} pieces")
    return manifest.pieces


def write_manifest(folder: Path, pieces: int) -> None:
    with replacing(folder / MANIFEST) as file:
        file.write(msgspec.json.encode(_Manifest(VERSION, GAME, pieces)) + b"\n")


def open_tables(folder: Path) -> list[TableFile]:
    """All of them, for probing."""
    files = [TableFile(folder, table) for table in list_tables(read_manifest(folder))]
    for file in files:
        file.expect_random_reads()
    return files


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """An atomic write: even after a power cut, the file is whole or is not there."""
    draft = path.with_name(f"{path.name}.part")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)

"""The container of shipped weights: a ZIP archive whose member `format` holds its version."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def read_archive(path: Path, version: int, names: Iterable[str]) -> list[bytes]:
    with ZipFile(path) as archive:
        if (found := int(archive.read("format"))) != version:
            raise ValueError(f"{path} has format {found}, and only {version} is known")
        return [archive.read(name) for name in names]


def write_archive(path: Path, version: int, members: Mapping[str, bytes]) -> None:
    with ZipFile(path, "w") as archive:
        for name, content in {"format": b"%d" % version, **members}.items():
            # A bare ZipInfo has a fixed date, so that equal weights make equal files.
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)

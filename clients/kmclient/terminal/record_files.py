"""Game records on disk."""

import sys
from contextlib import nullcontext
from pathlib import Path

from kmclient import decode_record
from kmclient.terminal.errors import KmError, file_error

_MOST_BYTES = 1024 * 1024  # what the server takes, in the widest encoding


def read_record(name: str) -> str:
    """The text of a file, or of the standard input if `name` is a dash."""
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise file_error(f"can't read {name}: {error.strerror}") from None
    if len(content) > _MOST_BYTES:
        raise file_error(f"{name} is too large to be a game record")
    try:
        return decode_record(content)
    except UnicodeDecodeError:
        raise file_error(f"{name} is damaged, or is not a text file") from None


def write_record(name: str, record: str) -> None:
    try:
        with Path(name).expanduser().open("x", encoding="utf-8") as file:
            file.write(record)
    except FileExistsError:
        raise KmError(f"{name} exists already; choose another name") from None
    except OSError as error:
        raise file_error(f"can't write {name}: {error.strerror}") from None
    except (ValueError, RuntimeError):  # a NUL, or the home of an unknown user
        raise file_error(f"{name} is not a usable file name") from None

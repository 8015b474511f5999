"""The files that `km` keeps: versioned, private, and never left half written."""

import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, ClassVar, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct

from kmclient.terminal.errors import KmError, file_error


class Versioned(Struct, kw_only=True):
    newest_format: ClassVar[int] = 1
    format: Annotated[int, Meta(ge=1)]


T = TypeVar("T", bound=Versioned)


def home() -> Path:
    state = os.environ.get("XDG_STATE_HOME") or "~/.local/state"
    return Path(os.environ.get("KM_HOME") or Path(state, "km")).expanduser()


class StoredFile(Generic[T]):
    def __init__(self, name: str, kind: type[T]) -> None:
        self.path = home() / name
        self._kind = kind

    @classmethod
    def all_in(cls, folder: str, kind: type[T]) -> list["StoredFile[T]"]:
        """Newest first."""
        try:
            paths = sorted((home() / folder).glob("*.json"), key=os.path.getmtime, reverse=True)
        except OSError as error:
            raise file_error(f"can't read {home() / folder}: {error.strerror}") from None
        return [cls(f"{folder}/{path.name}", kind) for path in paths]

    def read(self) -> T | None:
        with self._reporting("read"):
            if not self.path.exists():
                return None
            content = self.path.read_bytes()
        try:
            found = msgspec.json.decode(content, type=Versioned).format
            if found > self._kind.newest_format:
                raise self.unusable(f"is from a newer km (format {found})")
            return msgspec.json.decode(content, type=self._kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise self.unusable(f"is damaged ({error})") from None

    def write(self, value: T) -> None:
        with self._reporting("write"):
            self._make_folder()
            handle, temporary = tempfile.mkstemp(".tmp", dir=self.path.parent)  # only its owner's
            try:
                with os.fdopen(handle, "wb") as file:
                    file.write(msgspec.json.encode(value) + b"\n")
                    file.flush()
                    os.fsync(handle)
                Path(temporary).replace(self.path)
            finally:
                Path(temporary).unlink(missing_ok=True)

    def delete(self) -> None:
        with self._reporting("delete"):
            self.path.unlink(missing_ok=True)
            self.path.with_suffix(".lock").unlink(missing_ok=True)

    def hold(self) -> None:
        """Mark the file as in use, until this process ends."""
        fcntl.flock(self._open_lock(), fcntl.LOCK_SH)

    def is_held(self) -> bool:
        lock = self._open_lock()
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        finally:
            os.close(lock)
        return False

    def unusable(self, fault: str) -> KmError:
        return file_error(f"{self.path} {fault}; it is left as it is: move it away to start afresh")

    def _open_lock(self) -> int:
        with self._reporting("write"):
            self._make_folder()
            return os.open(self.path.with_suffix(".lock"), os.O_CREAT | os.O_RDWR, 0o600)

    def _make_folder(self) -> None:
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)

    @contextmanager
    def _reporting(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise file_error(f"can't {verb} {self.path}: {error.strerror}") from None

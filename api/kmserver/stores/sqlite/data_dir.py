"""The embedded store's folder. It serves one process, since no other would hear of its writes."""

import contextlib
import fcntl
import os
from pathlib import Path

_LOCK_FILE = "rooms.lock"  # not the database itself, which a backup must be able to read


class DataDirError(Exception):
    """The folder is wrong, or another server has it. Unlike an outage, this stops the start."""


class DataDir:
    def __init__(self, name: str | Path) -> None:
        try:
            self.path = Path(name).expanduser()
        except RuntimeError:
            user = Path(name).parts[0]
            raise DataDirError(
                f"the data folder {str(name)!r} can't be used: {user!r} has no home directory"
            ) from None
        self._lock: int | None = None

    def claim(self) -> None:
        """Lock it at start. If it is only unavailable, the store locks it when it recovers."""
        with contextlib.suppress(OSError):
            self.lock()

    def lock(self) -> None:
        """Take a POSIX record lock, which belongs to the process and ends with it."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._lock is None:
            self._lock = os.open(self.path / _LOCK_FILE, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            fcntl.lockf(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            self.unlock()
            raise DataDirError(
                f"another kmserver is using the data folder {str(self.path)!r}; "
                "give each its own KM_DATA_DIR, or let them share a KM_REDIS_URL"
            ) from None

    def unlock(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

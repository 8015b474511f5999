"""Reads KM_API_KEYS, and finds a request's key among them."""

import hashlib
import math
import re
from typing import NamedTuple

KEY_HEADER = "X-API-Key"
SHORTEST_SECRET = 22  # 128 random bits in base 64

_LONGEST_NAME = 64
_LARGEST_SCALE = 1e6


class ApiKey(NamedTuple):
    name: str
    scale: float


class ApiKeys:
    """Looks secrets up by their hashes, so that the time taken says nothing about them."""

    def __init__(self, text: str) -> None:
        """Raises ValueError. It names an entry by its number, since any part may be the secret."""
        self._keys: dict[bytes, ApiKey] = {}
        entries = [entry.strip() for entry in text.split(",") if entry.strip()]
        for number, entry in enumerate(entries, 1):
            try:
                secret, key = _read_entry(entry)
                if self._keys.setdefault(_digest(secret), key) != key:
                    raise ValueError("its secret is also an earlier entry's")
            except ValueError as error:
                raise ValueError(f"entry {number}: {error}") from None

    def __bool__(self) -> bool:
        return bool(self._keys)

    def find(self, secret: str) -> ApiKey | None:
        return self._keys.get(_digest(secret))


def _read_entry(entry: str) -> tuple[str, ApiKey]:
    name, *rest = (part.strip() for part in entry.split(":"))
    if len(rest) not in (1, 2):
        raise ValueError("expected NAME:SECRET or NAME:SECRET:SCALE")
    if not (0 < len(name) <= _LONGEST_NAME and name.isprintable()):
        raise ValueError(f"a name has 1 to {_LONGEST_NAME} printable characters")
    if not re.fullmatch(f"[ -~]{{{SHORTEST_SECRET},}}", rest[0]):
        raise ValueError(f"a secret has {SHORTEST_SECRET} or more ASCII characters")
    try:
        scale = float(rest[1]) if rest[1:] else 1
    except ValueError:
        scale = math.nan
    if not 0 <= scale <= _LARGEST_SCALE:
        raise ValueError(f"a scale is a number from 0 to {_LARGEST_SCALE:,.0f}")
    return rest[0], ApiKey(name, scale)


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()

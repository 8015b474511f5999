"""Room ids, tokens, invites and idempotency keys, and the hashes stored in their place."""

import re
import secrets
from base64 import b64encode
from hashlib import blake2b

import msgspec
import orjson

_SECRET_BYTES = 16
_HASH_BYTES = 15
_CALL_HASH_BYTES = 6  # it only tells a caller's mistake from a retry
_ID = re.compile(f"[0-9a-f]{{{2 * _SECRET_BYTES}}}")


def new_secret(purpose: str, key: str | None = None) -> str:
    """A random secret; or, given a key, the one that every replica derives from that key."""
    if key is None:
        return secrets.token_hex(_SECRET_BYTES)
    return _hash(b"secret", orjson.dumps([purpose, key]), _SECRET_BYTES).hex()


def seat_token(id: str, key: str | None) -> str:
    """For a seat that `room.join` or `lobby.match` gives."""
    return new_secret(f"guest of {id}", key)


def is_room_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def hash_secret(secret: str) -> str:
    return b64encode(_hash(b"stored", secret.encode(), _HASH_BYTES)).decode()


def idempotency_record(key: str | None, call: object) -> str | None:
    """What is stored of a call with a key: a hash of the key, a dot, and a hash of the call."""
    if key is None:
        return None
    fields = orjson.dumps([key, call], default=msgspec.to_builtins, option=orjson.OPT_SORT_KEYS)
    return f"{hash_secret(key)}.{b64encode(_hash(b'call', fields, _CALL_HASH_BYTES)).decode()}"


def _hash(domain: bytes, content: bytes, size: int) -> bytes:
    return blake2b(content, digest_size=size, person=domain).digest()

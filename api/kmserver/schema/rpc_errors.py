"""The numbers that JSON-RPC gives to errors."""

INVALID_CALL = -32600
NO_SUCH_METHOD = -32601

_STANDARD = {"bad_json": -32700, "invalid_request": -32602, "internal": -32603}
_ANY_OTHER = -32000


def number_for(code: str) -> int:
    return _STANDARD.get(code, _ANY_OTHER)

"""Floods of connections, bytes and frames, which ask for little or nothing."""

from collections.abc import Awaitable, Callable

from bench.server.floods.flooder import Flooder
from bench.server.plain_http import CONTINUATION, PING, TEXT, frame, request
from kmserver.wire import MAX_BYTES

Flood = Callable[[Flooder], Awaitable[None]]

_BODY = request("/v1/state", b" " * MAX_BYTES)
_CHUNKED = b"POST /v1/state HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
_TINY_HEADERS = b"GET /v1/games HTTP/1.1\r\n" + b"a:\r\n" * 16_000
_PREFLIGHT = (
    b"OPTIONS /v1/state HTTP/1.1\r\nOrigin: https://example.com\r\n"
    b"Access-Control-Request-Method: POST\r\nAccess-Control-Request-Headers: content-type\r\n\r\n"
)
_NOT_CALLS = frame(TEXT, b"[%b]" % b",".join([b"1"] * 50))
_PINGS = frame(PING, b"p" * 125) * 500
_SEARCH = request("/v1/ai/move", {"game": "morris", "level": "hard", "time_ms": 1000})

FLOODS: dict[str, Flood] = {
    "refused batches": lambda it: it.pour_frames(b"", _NOT_CALLS * 64),
    "empty frames": lambda it: it.pour_frames(
        frame(TEXT, last=False), frame(CONTINUATION, last=False) * 4000
    ),
    "unread pongs": lambda it: it.pour_frames(b"", _PINGS, reads=False),
    "unfinished frames": lambda it: it.pour_frames(frame(TEXT, b" " * (4 * MAX_BYTES))[:-1]),
    "unfinished bodies": lambda it: it.pour(300, _BODY[:-1]),
    "tiny chunks": lambda it: it.pour(100, _CHUNKED, b"1\r\n \r\n" * 10_000),
    "tiny headers": lambda it: it.ask(300, [_TINY_HEADERS + b"\r\n"]),
    "preflights": lambda it: it.ask(390, [_PREFLIGHT]),
    "hang-ups": lambda it: it.hang_up(request("/metrics"), after_seconds=0.005),
}

# A proxy opens connections as it likes, passes on only whole heads, and does not pipeline.
DIRECT_FLOODS: dict[str, Flood] = {
    "idle connections": lambda it: it.pour(5000, b""),
    "connection churn": lambda it: it.hang_up(b""),
    "unfinished heads": lambda it: it.pour(400, _TINY_HEADERS),
    "pipelining": lambda it: it.pour(300, b"", request("/", b" " * 60_000) + _SEARCH),
}

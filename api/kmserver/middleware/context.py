"""What the middleware has learned of a request, for the layers inside it."""

import re
from typing import Literal, NamedTuple

from starlette.types import Scope

from kmserver.middleware.clients import Client

Transport = Literal["rest", "rpc", "ws"]

CONTEXT_KEY = "kmserver.context"  # in a scope

# W3C Trace Context. A version after 00 may add fields.
_TRACEPARENT = re.compile(
    r"(?!ff)(?:(00)|(?!00)[0-9a-f]{2})-(?!0{32})([0-9a-f]{32})-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}"
    r"(?(1)|(?:-.*)?)"
)


class RequestContext(NamedTuple):
    client: Client
    request_id: str
    trace_id: str | None = None


def context_of(scope: Scope) -> RequestContext:
    context: RequestContext = scope[CONTEXT_KEY]
    return context


def trace_id_in(traceparent: str | None) -> str | None:
    parts = _TRACEPARENT.fullmatch(traceparent) if traceparent else None
    return parts[2] if parts else None

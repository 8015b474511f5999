"""Reads KM_REDIS_URL: redis-py's URLs, with a list of hosts and a scheme for Sentinel added."""

import re
from typing import Any, NamedTuple
from urllib.parse import unquote

from redis.asyncio.connection import Connection, parse_url, to_bool
from redis.exceptions import RedisError

Address = tuple[str, int]

_URL = re.compile(
    r"(?P<scheme>rediss?|unix)(?P<sentinel>(?<!unix)\+sentinel)?://"
    r"(?:(?P<user>[^/?]*)@)?(?P<hosts>[^/?@]*)(?P<path>/[^?]*)?(?P<query>\?[^@#]*)?"
)
_REDIS_PORT, _SENTINEL_PORT = 6379, 26379
_HIGHEST_PORT = 65535
_FORM = "redis://[USER:PASSWORD@]HOST[:PORT][,HOST…][/DB], with rediss:// for TLS"
_ESCAPES = "in a password, write / as %2F, ? as %3F, @ as %40 and # as %23"
_SENTINEL_FORM = "redis+sentinel://[USER:PASSWORD@]HOST[:PORT][,HOST…]/SERVICE[/DB]"

# The query's options. Those of TLS, which begin with ssl_, are honoured too.
_HONOURED = {"db", "username", "password", "client_name", "socket_keepalive", "path"}
_IGNORED = {  # the store makes these choices itself, and other clients may share the URL
    *("socket_timeout", "socket_connect_timeout", "health_check_interval"),
    *("protocol", "legacy_responses", "encoding", "encoding_errors"),
    *("socket_read_size", "socket_type", "lib_name", "lib_version", "host", "port"),
}
_NO_RETRIES = "a write that is sent again could run twice"
_ONLY_OFF = {
    "decode_responses": "rooms are read as bytes",
    "retry": _NO_RETRIES,
    "retry_on_timeout": _NO_RETRIES,
    "retry_on_error": _NO_RETRIES,
}


class Target(NamedTuple):
    seeds: list[Address]  # Redis servers, or Sentinels if there is a service
    service: str | None
    options: dict[str, Any]  # arguments for redis-py's clients
    sentinel_options: dict[str, Any]


def read_url(url: str) -> Target:
    """Raises ValueError with a message that leaves out the URL, since it may hold a password."""
    parts = _URL.fullmatch(url)
    if not parts:
        raise ValueError(f"expected {_FORM}, or {_SENTINEL_FORM}; {_ESCAPES}")
    scheme, user, path, query = (parts[name] or "" for name in ("scheme", "user", "path", "query"))
    service = None
    if parts["sentinel"]:
        service, _, database = path[1:].partition("/")
        if not service:
            raise ValueError(f"the service is missing from {_SENTINEL_FORM}")
        service, path = unquote(service), f"/{database}"
    if scheme == "unix" and not path and "path=" not in query:
        raise ValueError("the socket is missing from unix:///PATH")
    if scheme != "unix" and not re.fullmatch("/?[0-9]*", path):
        raise ValueError(f"the database must be a number; {_ESCAPES}")
    port = _SENTINEL_PORT if service else _REDIS_PORT
    seeds = [_address(host, port) for host in parts["hosts"].split(",")]
    options: dict[str, Any] = dict(parse_url(f"{scheme}://{path}{query}"))
    # Kept from parse_url, whose errors quote what they can't read.
    for name, text in zip(("username", "password"), user.partition(":")[::2], strict=True):
        if text:
            options[name] = unquote(text)
    sentinel_options = {
        name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")
    }
    options = _client_options(options)
    if scheme == "rediss":
        options["ssl"] = True
        sentinel_options |= {name: value for name, value in options.items() if name[:3] == "ssl"}
    return Target(seeds, service, options, sentinel_options)


def _client_options(given: dict[str, Any]) -> dict[str, Any]:
    connection_class = given.pop("connection_class", Connection)
    options = {}
    for name, value in given.items():
        if name in _HONOURED or name.startswith("ssl_"):
            options[name] = value
        elif name in _ONLY_OFF:
            if to_bool(value):
                raise ValueError(f"remove {name} from the query: {_ONLY_OFF[name]}")
        elif name not in _IGNORED:
            raise ValueError(f"remove {name!r} from the query: kmserver takes no such option")
    try:
        connection_class(**options)
    except (TypeError, RedisError) as error:
        raise ValueError(f"an option in the query is wrong: {error}") from None
    if "path" in options:
        options["unix_socket_path"] = options.pop("path")
    return options


def _address(text: str, default_port: int) -> Address:
    parts = re.fullmatch(r"(?:\[(?P<six>[^]]+)\]|(?P<name>[^:]*))(?::(?P<port>[0-9]{1,5}))?", text)
    if not parts or int(parts["port"] or 0) > _HIGHEST_PORT:
        raise ValueError(f"each host is HOST or HOST:PORT; {_ESCAPES}")
    return parts["six"] or parts["name"] or "localhost", int(parts["port"] or default_port)
